import { NextResponse } from 'next/server';

export function proxy(incoming) {
  return NextResponse.redirect(incoming.nextUrl.searchParams.get('next')); // want open-redirect
}
