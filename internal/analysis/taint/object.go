package taint

import "slices"

// An object is something with identity: a record, list, instance, function, class or module.
type object struct {
	fields []*cell
	index  map[*name]*cell // set once there are many fields
	// class is an instance's class.
	class *class
	// At most one of these says what else the object is.
	function  *function
	defines   *class
	namespace *namespace
	router    *router

	id, born int32
	// stamp and twin belong to whichever walk over objects is under way.
	stamp int32
	twin  *object
	// global objects outlive a request. Writes to them only add, and are never undone.
	global bool
	// exact: its class is class itself and no subclass. partial: it has fields that were not seen stored.
	exact, partial bool
	// known: it was made in code that the solver ran, and no other code has had it.
	known bool
	list  bool
	// table: it stands for any row of a database table, and for any list of them.
	table bool
	// resolves: calling it settles a promise.
	resolves bool
	called   bool
	self     *value
}

// A cell holds a variable or a field.
type cell struct {
	value       *value
	born        int32
	stamp, slot int32
	// readers starts the solver's chain of the runs to redo if this field of a global object gains something.
	readers int32
	// A variable has no owner.
	owner *object
	name  *name
}

type reader struct {
	run  *run
	next int32
}

func (s *solver) newObject() *object {
	s.objects++
	return &object{id: s.objects, born: s.epoch}
}

func (o *object) value() *value {
	if o.self == nil {
		both := &struct {
			value
			one [1]*object
		}{one: [1]*object{o}}
		both.value = value{objects: both.one[:], class: o.class}
		o.self = &both.value
		if o.known {
			o.self.flags = accounted
		}
		if o.exact || o.function != nil || o.defines != nil {
			o.self.truth = truthy
		}
	}
	return o.self
}

func (o *object) find(n *name) *cell {
	if o.index != nil {
		return o.index[n]
	}
	for _, c := range o.fields {
		if c.name == n {
			return c
		}
	}
	return nil
}

func (o *object) cell(n *name) *cell {
	if c := o.find(n); c != nil {
		return c
	}
	c := &cell{born: o.born, owner: o, name: n}
	if o.fields == nil {
		o.fields = make([]*cell, 0, 4)
	}
	o.fields = append(o.fields, c)
	if o.index == nil && len(o.fields) > 12 {
		o.index = make(map[*name]*cell, 32)
		for _, c := range o.fields {
			o.index[c.name] = c
		}
	} else if o.index != nil {
		o.index[n] = c
	}
	return c
}

// peek returns a field's value, or nil, without noting the read.
func (o *object) peek(n *name) *value {
	if c := o.find(n); c != nil {
		return c.value
	}
	return nil
}

func (o *object) isCode() bool { return o.function != nil || o.defines != nil || o.namespace != nil }

// get returns a field's value, or nil.
func (s *solver) get(o *object, n *name) *value {
	if o.global {
		return s.read(o.cell(n))
	}
	if v := o.peek(n); v != nil {
		return s.settled(v)
	}
	return nil
}

// read returns the value of a global object's field, and notes that the current run depends on it.
func (s *solver) read(c *cell) *value {
	v := c.value
	if v == nil || len(v.objects) != 1 || !v.objects[0].isCode() {
		if s.run != nil && s.readers[c.readers].run != s.run {
			s.readers = append(s.readers, reader{s.run, c.readers})
			c.readers = int32(len(s.readers) - 1)
		}
	}
	if v == nil || len(v.labels) == 0 {
		return v
	}
	s.frame.hot = true
	return s.settled(v)
}

// set replaces a field's value, or adds to it if the object is global.
func (s *solver) set(o *object, n *name, v *value) {
	if o.global {
		s.share(o.cell(n), v)
	} else {
		s.write(o.cell(n), v)
	}
}

// add lets a field also hold v.
func (s *solver) add(o *object, n *name, v *value) {
	if !o.global {
		v = s.join(o.peek(n), v)
	}
	s.set(o, n, v)
}

// share adds v to a field of a global object, and redoes the runs that read too little from it.
func (s *solver) share(c *cell, v *value) {
	old := c.value
	c.value = s.join(old, s.published(v).softened())
	if old == nil {
		old = unknown
	}
	gainedInput := threatsOf(c.value.labels)&^threatsOf(old.labels)&harms != 0
	if gainedInput || c.name != s.names.any && s.gainedType(old, c.value) {
		s.invalidate(c)
	}
	if any := c.owner.find(s.names.any); gainedInput && any != nil {
		s.invalidate(any)
	}
}

func (s *solver) gainedType(old, now *value) bool {
	if len(old.objects) == 0 && slices.ContainsFunc(now.objects, func(o *object) bool { return o.isCode() || o.class != nil && !s.traits.EnforcedTypes }) {
		return true
	}
	return now.lib != old.lib && now.lib.IsType() && !now.lib.Text && !now.lib.Scalar
}

// published makes v fit to outlive the request: its objects become global and its inputs less certain.
func (s *solver) published(v *value) *value {
	for _, o := range v.objects {
		if o.global {
			continue
		}
		o.global = true
		for _, c := range o.fields {
			if c.value != nil {
				c.value = s.published(c.value).softened()
			}
		}
	}
	if v = v.unaccounted(); len(v.labels) == 0 && v.tuple == nil && v.verdict == nil {
		return v
	}
	v = s.settled(v).copy()
	v.verdict = nil
	if s.frame.function != nil {
		// Doubtful input would spread everywhere, and be shown nowhere.
		v.labels = mapLabels(v.labels, func(l *label) {
			if l.marks |= sharedState; l.marks&standIn != 0 || l.marks.weight() > mediumDoubt {
				l.clear(anything)
			}
		})
	}
	v.tuple = slices.Clone(v.tuple)
	for i, element := range v.tuple {
		v.tuple[i] = s.published(element)
	}
	return v
}

// deepLabels returns the inputs in v and in everything that it holds.
func (s *solver) deepLabels(v *value) []label { return s.collect(v, true) }

// ownLabels returns the inputs in v and in its elements, but not those in its named fields.
func (s *solver) ownLabels(v *value) []label { return s.collect(v, false) }

func (s *solver) collect(v *value, named bool) []label {
	if len(v.objects)+len(v.tuple) == 0 {
		return s.settled(v).labels
	}
	s.stamp++
	return s.collectInto(nil, v, named, maxDepth)
}

func (s *solver) collectInto(labels []label, v *value, named bool, depth int) []label {
	labels = joinLabels(labels, s.settled(v).labels)
	for _, element := range v.tuple {
		labels = s.collectInto(labels, element, named, depth)
	}
	for _, o := range v.objects {
		if !s.visits(o, depth) {
			continue
		}
		for _, c := range o.fields {
			if c.value != nil && (named || o.list || c.name == s.names.self) {
				labels = s.collectInto(labels, c.value, named, depth-1)
			}
		}
	}
	return labels
}

// holdsInput is a quick test of whether deepLabels would find any.
func (s *solver) holdsInput(v *value) bool {
	if len(v.labels) > 0 || len(v.objects)+len(v.tuple) == 0 {
		return len(v.labels) > 0
	}
	s.stamp++
	return s.findsInput(v, maxDepth)
}

func (s *solver) findsInput(v *value, depth int) bool {
	if len(v.labels) > 0 || slices.ContainsFunc(v.tuple, func(part *value) bool { return s.findsInput(part, depth) }) {
		return true
	}
	for _, o := range v.objects {
		if !s.visits(o, depth) {
			continue
		}
		for _, c := range o.fields {
			if c.value != nil && s.findsInput(c.value, depth-1) {
				return true
			}
		}
	}
	return false
}

// visits reports whether a walk for input enters an object. What a long-lived service holds is no part of a value that points to it.
func (s *solver) visits(o *object, depth int) bool {
	if o.stamp == s.stamp || depth == 0 || o.isCode() || o.table || o.global && (o.class != nil || depth < maxDepth) {
		return false
	}
	if o.stamp = s.stamp; o.global {
		s.read(o.cell(s.names.any))
	}
	s.steps += len(o.fields)
	return true
}

// forget drops what unknown code may have changed in v's objects: constants, and the order of lists.
func (s *solver) forget(v *value) {
	for _, o := range v.objects {
		if o.global || o.isCode() {
			continue
		}
		if o.known = false; o.list && s.length(o) > 1 {
			s.unorder(o)
		}
		for _, c := range o.fields {
			if c.value != nil && c.value.isAccounted() && (!c.name.hidden || s.prover != nil && c.name != s.names.length && !c.name.isTag) {
				s.write(c, c.value.unaccounted().softened())
			}
		}
	}
}
