package mcp

import "cmp"

const (
	defaultPageItems, maxPageItems = 20, 100
	// pageBytes ends a page early. It is about 4,000 tokens, well below where clients warn or cut.
	pageBytes = 16_000
)

// paging is the arguments that pick a page.
type paging struct {
	Offset position  `json:"offset,omitempty" jsonschema:"Where the page starts: the last answer's next_offset."`
	Limit  pageLimit `json:"limit,omitempty" jsonschema:"The most items on the page. Default: 20. A page also ends at 16 KB."`
}

// paged says where a page stands in its list.
type paged struct {
	Total      int `json:"total" jsonschema:"The items on all pages."`
	NextOffset int `json:"next_offset,omitempty" jsonschema:"The offset of the next page. It is absent on the last."`
}

// pageOf describes the items of one page, which holds at least one unless the list is empty.
func pageOf[T, View any](items []T, p paging, describe func(*T) View) ([]View, paged, error) {
	views, at := []View{}, paged{Total: len(items)}
	if p.Offset > 0 && int(p.Offset) >= len(items) { // an empty page would look like an empty list
		return nil, at, fail(invalidArguments, "Start at 0, and go on with each answer's next_offset.", "offset %d is past the end: there are %d", p.Offset, len(items))
	}
	size := 0
	for i := int(p.Offset); i < len(items); i++ {
		view := describe(&items[i])
		data, err := encode(view)
		if err != nil {
			return nil, at, err
		}
		if size += len(data); len(views) == int(cmp.Or(p.Limit, defaultPageItems)) || len(views) > 0 && size > pageBytes {
			at.NextOffset = i
			break
		}
		views = append(views, view)
	}
	return views, at, nil
}
