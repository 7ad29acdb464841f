import { config } from 'zod/mini';

// Import this before any schema is built: zod's probe for eval breaks the extension's content security policy.
config({ jitless: true });
