package taint

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/finding"
)

// A database is shared state with one global object for each table. A row is input only in the columns
// that the project was seen to write input to, so a finding's trace shows both the write and the read.

var statement = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)^\s*(?:(?:insert|replace)\s+(?:or\s+\w+\s+)?into\W+(\w+)\W*?\(([^)]*)\)|update\W+(\w+)\W+set\b(.*?)(?:\bwhere\b|$)|select\b.*?\bfrom\W+(\w+))`)
})

// throughDatabase applies what a method call does to the database, if its name says that it uses one.
func (s *solver) throughDatabase(c *call, result *value) *value {
	node := s.ofAny(c.name)
	if node == nil || !node.Reads && !node.Writes || s.dead {
		return result
	}
	table, columns, isWrite := s.tableOf(c)
	if table == nil {
		return result
	}
	if columns != nil || node.Writes && !isWrite {
		s.save(table, columns, c)
	}
	if isWrite || !node.Reads || result.constant() || len(result.labels) > 0 || slices.ContainsFunc(result.objects, (*object).isCode) {
		return result
	}
	if len(c.receiver.objects) > 0 && c.receiver.lib != nil && !c.receiver.objects[0].global {
		s.set(c.receiver.objects[0], s.names.rows, table.value()) // for a cursor's next fetch
	}
	if s.read(table.cell(s.names.columns)) == nil {
		return result
	}
	rows := result.copy()
	rows.objects, rows.flags = table.value().objects, rows.flags&^accounted
	return rows
}

// tableOf returns the table that a call is about and, if it runs SQL that writes, the columns.
func (s *solver) tableOf(c *call) (table *object, columns []*name, isWrite bool) {
	for _, arg := range c.args[:min(len(c.args), 2)] {
		if text := arg.value.text; len(text) > 12 && strings.ContainsRune(text, ' ') {
			groups := statement().FindStringSubmatch(text)
			if groups == nil {
				continue
			}
			for assignment := range strings.SplitSeq(groups[2]+groups[4], ",") {
				column, _, _ := strings.Cut(assignment, "=")
				if column = strings.Trim(column, " \t\n\"`[]"); column != "" {
					columns = append(columns, s.name(column))
				}
			}
			return s.table(s.name(groups[1] + groups[3] + groups[5])), columns, groups[5] == ""
		}
	}
	for _, o := range c.receiver.objects {
		if o.table {
			return o, nil, false
		}
		if rows := o.peek(s.names.rows); rows != nil && len(rows.objects) > 0 {
			return rows.objects[0], nil, false
		}
	}
	if of := s.instanceFor(c.receiver).class; of != nil && s.traits.Messages {
		return s.table(of.name), nil, false
	}
	for _, v := range append(c.inputs()[:min(len(c.args), 1)], c.receiver) {
		if v.class != nil && len(v.objects) > 0 && !v.objects[0].global && s.ofAny(c.name).Writes {
			return s.table(v.class.name), nil, false
		}
	}
	return s.tableNamedBy(c.receiverRef), nil, false
}

// tableNamedBy finds the table in a chain such as Order.objects.filter(...), orderRepository or db.collection("orders").
func (s *solver) tableNamedBy(ref ir.Ref) *object {
	for n := s.node(int32(ref)); n.Op != ir.OpNone; n = s.node(n.A) {
		switch n.Op {
		case ir.OpCall:
			callee := s.node(n.A)
			if args := s.list(n.B); len(args) == 1 && (callee.Op != ir.OpLoad || isPlumbing(s.nameAt(callee.B).text)) {
				switch first := s.node(int32(args[0])); first.Op {
				case ir.OpString:
					return s.table(s.nameAt(first.A))
				case ir.OpGlobal:
					return s.table(s.nameAt(first.B))
				}
			}
			if n = callee; n.Op != ir.OpLoad {
				return nil
			}
		case ir.OpLoad, ir.OpGlobal, ir.OpFree, ir.OpLocal, ir.OpBoxed:
			if table := s.table(s.nameAt(n.B)); table != nil || n.Op != ir.OpLoad {
				return table
			}
		default:
			return nil
		}
	}
	return nil
}

func isPlumbing(word string) bool {
	return slices.Contains([]string{"", "object", "objects", "query", "db", "database", "session", "this", "self", "cls", "collection", "table", "from", "cursor", "cur", "conn", "connection", "c"}, word)
}

// table returns the table that a model, repository or SQL name stands for, or nil.
func (s *solver) table(n *name) *object {
	if n.table == nil {
		bare := strings.TrimLeft(n.text[strings.LastIndexByte(n.text, '\\')+1:], "@$")
		word := strings.ReplaceAll(strings.ToLower(bare), "_", "")
		for _, suffix := range []string{"model", "repository", "repo", "dao", "mapper", "entity", "collection", "s"} {
			word = strings.TrimSuffix(word, suffix)
		}
		n.table = s.hiddenName("table " + word)
		if isPlumbing(word) || isPlumbing(bare) {
			n.table = s.names.any
		}
	}
	if n.table == s.names.any {
		return nil
	}
	c := s.undeclared.cell(n.table)
	if c.value == nil {
		table := s.newObject()
		table.global, table.table = true, true
		c.value = table.value()
	}
	return c.value.objects[0]
}

// save stores the input among a call's values in a table's columns.
func (s *solver) save(table *object, columns []*name, c *call) {
	if !s.frame.hot {
		return
	}
	if columns != nil {
		values := c.inputs()[1:]
		if len(values) == 1 {
			if elements, ok := s.positions(values[0]); ok {
				values = elements
			}
		}
		// The values follow the columns' order only if every column has a placeholder.
		text := c.args[0].value
		bound := strings.Count(text.text, "?") + strings.Count(text.text, "%s") + strings.Count(text.text, "$")
		for i, column := range columns {
			if len(text.labels) == 0 && bound >= len(columns) && len(values) == bound {
				s.saveColumn(table, column, values[i], c)
			} else {
				s.saveColumn(table, column, tainted(s.labelsOfAll(c.inputs())), c)
			}
		}
		return
	}
	for _, arg := range c.args {
		if arg.keyword != nil {
			s.saveColumn(table, arg.keyword, arg.value, c)
		}
	}
	// The record comes last, after any filter, except in update(record, options).
	record := c.receiver
	if count := c.positional(); count > 0 {
		record = c.args[(count-1)*boolToInt(c.name.text != "update")].value
	}
	s.saveFields(table, record, c, false)
}

func (s *solver) saveFields(table *object, record *value, c *call, nested bool) {
	for _, o := range record.objects {
		for _, field := range o.fields {
			switch {
			case o.global || field.value == nil || field.name.hidden:
			case slices.Contains([]string{"data", "$set"}, field.name.text) && len(field.value.objects) > 0 && !nested:
				s.saveFields(table, field.value, c, true)
			default:
				s.saveColumn(table, field.name, field.value, c)
			}
		}
	}
}

func (s *solver) saveColumn(table *object, column *name, v *value, c *call) {
	labels := s.ownLabels(v)
	if len(labels) == 0 {
		return
	}
	s.checkPassword(column, labels, c)
	saved := s.stepped(tainted(mapLabels(labels, func(l *label) {
		l.marks |= stored
		l.clear(shaped | untrusted | prototypeKey | option | header | regexSyntax)
	})), finding.StepAssign, c.site, column.text)
	bare := strings.TrimPrefix(column.text, s.traits.Sigil)
	s.set(table, s.name(bare), saved)
	s.name(bare).column = joinLabels(s.name(bare).column, s.published(saved).labels)
	if s.traits.Sigil != "" {
		s.set(table, s.name(s.traits.Sigil+bare), saved)
	}
	s.set(table, s.names.columns, saved)
}

func (v *value) isRows() bool { return len(v.objects) > 0 && v.objects[0].table }

// session returns the one object that stands for every user's session, so that what one request keeps there another finds.
func (s *solver) session(node *spec.Node) *value {
	v := s.libState(s.library.Root).value().copy()
	v.lib, v.flags = node.Type(), made
	return v
}
