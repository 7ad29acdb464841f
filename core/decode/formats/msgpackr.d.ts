// The build that compiles no code, which an extension may not do, comes without types.
declare module '@colyseus/msgpackr/unpack-no-eval' {
  export { Unpackr } from '@colyseus/msgpackr';
}
