import { readFile } from "fs/promises";
import { NextResponse } from "next/server";

async function handle(request, { params }) {
  const { origin, searchParams } = new URL(request.url);
  await fetch(searchParams.get("url")); // want ssrf
  await fetch(request.nextUrl.searchParams.get("url")); // want ssrf
  await fetch(`https://api.example/items?q=${searchParams.get("q")}`);
  await readFile("files/" + (await params).name); // want path-traversal
  if (searchParams.has("next")) {
    return NextResponse.redirect(new URL(searchParams.get("next"), request.url)); // want open-redirect
  }
  if (searchParams.has("home")) return NextResponse.redirect(`${origin}/home`);
  return NextResponse.redirect(new URL("/login", request.url));
}

export const GET = handle;
