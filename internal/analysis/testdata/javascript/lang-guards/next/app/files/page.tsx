import { readFileSync } from "fs";
import { notFound, redirect } from "next/navigation";

export default async function Page({ searchParams }) {
  const { a, b } = await searchParams;
  if (!/^\w+$/.test(a)) notFound();
  if (!/^\w+$/.test(b)) redirect("/");
  return readFileSync("a/" + a + b);
}
