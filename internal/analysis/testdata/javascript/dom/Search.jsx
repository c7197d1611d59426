import { useSearchParams } from "react-router-dom";

function Raw({ html }) {
  return <div dangerouslySetInnerHTML={{ __html: html }} />; // want xss
}

export function Search() {
  const [params] = useSearchParams();
  const term = params.get("q");
  return (
    <main title={term}>
      <p>{term}</p>
      <Raw html={term} />
    </main>
  );
}
