export const greet = (name: string) => `<p>Hello ${name}</p>`;
