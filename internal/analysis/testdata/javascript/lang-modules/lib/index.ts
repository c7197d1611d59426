export * from "./greet";
export * as tools from "./run";
