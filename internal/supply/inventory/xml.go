package inventory

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// An element is part of an XML file. Its attributes are among its children, as MSBuild allows either form.
type element struct {
	name     string
	text     string
	line     int
	children []*element
}

type document struct {
	root *element
	err  error
}

// document parses an XML file whose root element has the given name.
func (s *source) document(name, rootName string) (*element, error) {
	d := s.xml.get(name, func() document {
		data, err := s.read(name)
		if err != nil {
			return document{err: err}
		}
		root, err := parseXML(data)
		return document{root, err}
	})
	if d.err == nil && !strings.EqualFold(d.root.name, rootName) {
		return nil, fmt.Errorf("its root element is not <%s>", rootName)
	}
	return d.root, d.err
}

func parseXML(data []byte) (*element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // it is UTF-8 by now
	stack, text := []*element{{}}, []byte(nil)
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil, errors.New("it holds no XML")
		}
		if err != nil {
			return nil, err
		}
		switch top := stack[len(stack)-1]; token := token.(type) {
		case xml.StartElement:
			next := &element{name: token.Name.Local, line: line}
			for _, a := range token.Attr {
				next.children = append(next.children, &element{name: a.Name.Local, text: strings.TrimSpace(a.Value), line: line})
			}
			top.children, stack, text = append(top.children, next), append(stack, next), text[:0]
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			top.text, text = string(bytes.TrimSpace(text)), text[:0]
			if stack = stack[:len(stack)-1]; len(stack) == 1 {
				return top, nil
			}
		}
	}
}

// all returns the elements at a path of names below e, in any letter case. A "*" stands for every name.
func (e *element) all(names ...string) []*element {
	if len(names) == 0 {
		return []*element{e}
	}
	var found []*element
	for _, child := range e.children {
		if names[0] == "*" || strings.EqualFold(child.name, names[0]) {
			found = append(found, child.all(names[1:]...)...)
		}
	}
	return found
}

// get returns the text of the first element at a path.
func (e *element) get(names ...string) string {
	if found := e.all(names...); len(found) > 0 {
		return found[0].text
	}
	return ""
}

// expand replaces the variables between open and end that have values, and those in their values.
// It gives up after a few, since a variable may refer to itself.
func expand(text, open, end string, value func(name string) (string, bool)) string {
	const mostVariables, longest = 32, 1024
	for range mostVariables {
		before, rest, opened := strings.Cut(text, open)
		name, after, closed := strings.Cut(rest, end)
		if !opened || !closed {
			break
		}
		replacement, ok := value(name)
		if !ok || len(text)+len(replacement) > longest {
			break
		}
		text = before + replacement + after
	}
	return text
}
