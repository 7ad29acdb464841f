/** Whether two values could be one: equal, or either not given. */
export const agree = <T>(a: T | undefined, b: T | undefined): boolean => a === undefined || b === undefined || a === b;
