package ruby

import "github.com/sluice/sluice/internal/analysis/ir"

func (l *lowerer) assignment(n node) ir.Ref {
	left := n.Field("left")
	if left.Kind() == "left_assignment_list" {
		if right := n.Field("right"); right.Kind() == "call" && right.Field("method").Text() == "transpose" {
			return l.unpack(left, l.columns(left, right))
		}
		return l.unpack(left, l.expression(n.Field("right")))
	}
	return l.b.Assign(at(n), l.target(left), l.expression(n.Field("right")))
}

// columns lowers rows.transpose, with one column for each target.
func (l *lowerer) columns(targets, transpose node) ir.Ref {
	span, mark, row := at(transpose), len(l.stack), l.b.Temp(at(transpose))
	start := l.b.Assign(span, row, l.b.Element(span, l.expression(transpose.Field("receiver")), ir.Values))
	for i, n := int64(0), first(targets); n.Exists(); i, n = i+1, next(n) {
		l.stack.Push(l.b.Array(span, 0, l.b.Index(span, row, l.b.Int(span, i))))
	}
	return l.b.Seq(span, start, l.b.Array(span, 0, l.stack.Pop(mark)...))
}

// target lowers the left side of an assignment.
func (l *lowerer) target(n node) ir.Ref {
	switch n.Kind() {
	case "identifier":
		return l.variable(at(n), n.Text())
	case "call":
		return l.b.Load(at(n), l.expression(n.Field("receiver")), n.Field("method").Text())
	}
	return l.expression(n)
}

// isPlace reports whether n can be assigned, and is cheap to lower twice.
func (l *lowerer) isPlace(n node) bool {
	return n.Kind() == "instance_variable" || n.Kind() == "identifier" && l.isLocal(n.Text())
}

func (l *lowerer) update(n node) ir.Ref {
	span, left := at(n), n.Field("left")
	operator := n.Field("operator").Kind()
	operator = operator[:max(len(operator)-1, 0)]
	var target, old, setUp ir.Ref
	switch left.Kind() {
	case "identifier":
		target, old = l.variable(at(left), left.Text()), l.b.Name(at(left), left.Text())
	case "call":
		owner, name := l.b.Temp(at(left)), left.Field("method").Text()
		setUp = l.b.Assign(at(left), owner, l.expression(left.Field("receiver")))
		target, old = l.b.Load(at(left), owner, name), l.send(at(left), owner, name)
	default:
		target = l.expression(left)
		old = target // as in Builder.Update
	}
	update := l.b.Assign(span, target, l.operate(span, operator, old, l.expression(n.Field("right"))))
	if setUp != 0 {
		return l.b.Seq(span, setUp, update)
	}
	return update
}

// unpack assigns the elements of value to a list of targets or parameters.
func (l *lowerer) unpack(targets node, value ir.Ref) ir.Ref {
	mark, whole := len(l.stack), l.b.Temp(at(targets))
	l.stack.Push(l.b.Assign(at(targets), whole, value))
	afterRest := false
	for i, n := int64(0), first(targets); n.Exists(); i, n = i+1, next(n) {
		span := at(n)
		part := l.b.Index(span, whole, l.b.Int(span, i))
		if afterRest {
			part = l.b.Element(span, whole, ir.Values)
		}
		switch n.Kind() {
		case "rest_assignment", "splat_parameter":
			if afterRest = true; first(n).Exists() {
				l.stack.Push(l.b.Assign(span, l.target(first(n)), whole))
			}
		case "destructured_left_assignment", "destructured_parameter":
			l.stack.Push(l.unpack(n, part))
		default:
			l.stack.Push(l.b.Assign(span, l.target(n), part))
		}
	}
	l.stack.Push(whole)
	return l.sequence(targets, mark)
}
