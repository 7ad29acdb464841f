import 'zod/compile';
import '../../core/model/zod';
import { config } from 'zod/mini';

// Only the extension is barred from generating code. Here each schema is compiled when it is first used.
config({ jitless: false });
