export function later(code: string) {
  eval(code); // want code-injection
}
