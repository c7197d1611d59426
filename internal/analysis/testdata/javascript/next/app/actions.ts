"use server";

import { rm } from "fs/promises";

export async function remove(form: FormData) {
  await rm("uploads/" + form.get("name")); // want path-traversal
}

export const preview = async (url: string) => fetch(url); // want ssrf

async function internal(name: string) {
  await rm(name);
}
