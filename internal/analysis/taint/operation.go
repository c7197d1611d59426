package taint

import "strings"

// An Operation is a route that an API's description declares, with the dotted name of its handler.
type Operation struct {
	File, Method, Path, Handler string
	// Checked names the parameters that are numbers or choices.
	Checked, Guards []string
}

// findOperations registers the described routes, if the project uses a framework that serves them.
func (s *solver) findOperations(read func() []Operation) {
	node := s.library.Root.Member("openapi-operation")
	if node == nil || !s.project.Mentions([]string{"add_api"}, nil) {
		return
	}
	for _, op := range read() {
		dot := strings.LastIndexByte(op.Handler, '.')
		target, file := s.project.Resolve(op.File, op.Handler[:max(dot, 0)])
		if dot < 0 || target.File == "" {
			continue
		}
		m := s.modules[file]
		s.inModule(m.top, func() {
			for _, h := range s.handlersIn(orUnknown(s.global(m, s.name(op.Handler[dot+1:])).value), node.Entries[0]) {
				h.function.checked = append([]string{"user", "token_info"}, op.Checked...) // the framework fills those two
				s.register(&route{entry: node.Entries[0], method: op.Method, path: op.Path, handler: h.function, namedGuards: op.Guards}, nil, h)
			}
		})
	}
}
