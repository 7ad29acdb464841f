/** Takes the place of WXT's class of this name: see wxt.config.ts. */
export class ContentScriptContext {}
