export enum Order {
  Up = "ASC",
  Down = "DESC",
}

const columns = new Set(["id", "name"]);
const entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

export const isName = (text: string) => /^[a-z_]+$/.test(text);

export function assertColumn(name: string) {
  if (!columns.has(name)) throw new Error("Unknown column");
}

export const escape = (text: string) => text.replace(/[&<>"']/g, (character) => entities[character]);
