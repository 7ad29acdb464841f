import { useEffect, useState } from 'preact/hooks';
import type { TabJob } from '../../../core/ui/app/parts/job-status';
import { onJobsChange, tabJobs } from '../tab-jobs';

export function useTabJobs(): readonly TabJob[] {
  const [jobs, setJobs] = useState(tabJobs);
  useEffect(() => {
    setJobs(tabJobs());
    return onJobsChange(() => setJobs(tabJobs()));
  }, []);
  return jobs;
}
