package finding

// A Route is an entry point: code that the outside world can call.
type Route struct {
	// Framework is the library whose spec recognised the route.
	Framework string `json:"framework"`
	// Method is an HTTP method, or a word such as ANY, RPC or TOOL.
	Method string `json:"method"`
	// Path is the URL pattern or tool name. It is empty when the code does not show it.
	Path     string   `json:"path,omitempty"`
	Handler  string   `json:"handler"`
	Location Location `json:"location"`
	// Guards are the middleware, decorators and annotations in front of the handler, as written.
	Guards []string `json:"guards,omitempty"`
}
