package taint

import "github.com/sluice/sluice/internal/analysis/spec"

// eventOperation keeps an emitter's listeners by the event's name, and calls them when that event is emitted.
func (s *solver) eventOperation(op spec.Operation, with operands, c *call) *value {
	emitter, event := with.at(0), with.at(1)
	if event.kind != stringKind {
		return nil
	}
	listeners, holders := s.hiddenName("on "+event.text), emitter.objects
	if emitter.class != nil {
		// A method may be summarized apart from any one instance, so a class's instances share their listeners.
		listeners, holders = s.hiddenName("on "+event.text+" of "+emitter.class.module.Path+" "+emitter.class.name.text), []*object{s.libState(s.library.Foreign)}
	}
	if op == "listen" {
		for _, o := range holders {
			s.add(o, listeners, with.at(2))
		}
		s.callUnknown(c) // code outside the project may emit it too
		return emitter
	}
	for _, o := range holders {
		for _, listener := range orUnknown(s.get(o, listeners)).objects {
			s.maybe(func() *value { return s.invoke(s.partial(listener.value(), emitter, nil), c.site, with.from(2)...) })
		}
	}
	return unknown
}
