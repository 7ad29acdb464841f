import { SharedProfile } from '../../../model/site-profile';
import { showInvisible } from '../../sentences/invisible';
import { isJson, problemOf } from '../recipe/recipe-text';

const MAX_PROFILE_BYTES = 2 ** 20;
const LONGEST_PROBLEM = 300;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`the file is not valid JSON. ${showInvisible((error as Error).message)}`);
  }
}

/** Throws the reason where the file is no profile that may be imported. */
export async function readProfile(file: Blob): Promise<SharedProfile> {
  if (file.size > MAX_PROFILE_BYTES) throw new Error('the file is over 1 MB, far more than any profile.');
  const json = parseJson(await file.text());
  if (!isJson(json) || json.format !== 'fair-witness-profile')
    throw new Error('the file is not a profile. Its “format” must be “fair-witness-profile”.');
  if (typeof json.version === 'number' && json.version > 1)
    throw new Error('the profile is for a newer release of Fair Witness.');
  if ('traffic' in json || 'published' in json)
    throw new Error('“traffic” and “published” are believed without proof, so only a built-in profile may have them.');
  const { data, error } = SharedProfile.safeParse(json);
  if (data) return data;
  const problems = error.issues.slice(0, 3).map((issue) => problemOf(issue, 'profile').slice(0, LONGEST_PROBLEM));
  throw new Error(problems.join(' '));
}
