export async function GET({ url, request, redirect }) {
  await fetch(url.searchParams.get("target")); // want ssrf
  return redirect(url.searchParams.get("next")); // want open-redirect
}
