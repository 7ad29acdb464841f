export { audit, examine } from './audit/audit';
