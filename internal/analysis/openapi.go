package analysis

import (
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sluice/sluice/internal/analysis/taint"
)

// isOpenAPI reports whether a file is named as an API's description is.
func isOpenAPI(file string) bool {
	name := strings.ToLower(path.Base(file))
	return (path.Ext(name) == ".yaml" || path.Ext(name) == ".yml") && (strings.Contains(name, "api") || strings.Contains(name, "swagger"))
}

type apiParameter struct {
	Name, Type string
	Enum       []any
	Schema     struct {
		Type any
		Enum []any
	}
}

type apiOperation struct {
	ID            string `yaml:"operationId"`
	Controller    string `yaml:"x-openapi-router-controller"`
	SwaggerRouter string `yaml:"x-swagger-router-controller"`
	Parameters    []apiParameter
	Security      *[]map[string]any
}

// readOperations lists the operations that name their handlers. A file that is no such description has none.
func readOperations(files map[string][]byte) (operations []taint.Operation) {
	for _, file := range slices.Sorted(maps.Keys(files)) {
		var document struct {
			Security []map[string]any
			Paths    map[string]map[string]yaml.Node
		}
		if !isOpenAPI(file) || yaml.Unmarshal(files[file], &document) != nil {
			continue
		}
		for _, url := range slices.Sorted(maps.Keys(document.Paths)) {
			item := document.Paths[url]
			var shared []apiParameter
			if node, ok := item["parameters"]; ok {
				_ = node.Decode(&shared) // a parameter that cannot be read stays input
			}
			for _, method := range slices.Sorted(maps.Keys(item)) {
				op, node := apiOperation{Security: new(slices.Clone(document.Security))}, item[method]
				if node.Decode(&op) == nil && op.ID != "" {
					operations = append(operations, op.describe(file, strings.ToUpper(method), url, shared))
				}
			}
		}
	}
	return operations
}

func (op *apiOperation) describe(file, method, url string, shared []apiParameter) taint.Operation {
	described := taint.Operation{File: file, Method: method, Path: url, Handler: strings.TrimPrefix(op.Controller+op.SwaggerRouter+"."+op.ID, ".")}
	for _, p := range slices.Concat(shared, op.Parameters) {
		if kind, _ := p.Schema.Type.(string); len(p.Enum)+len(p.Schema.Enum) > 0 || slices.Contains([]string{"integer", "number", "boolean"}, p.Type+kind) {
			described.Checked = append(described.Checked, p.Name)
		}
	}
	// An empty requirement lets anyone in.
	if op.Security != nil && !slices.ContainsFunc(*op.Security, func(schemes map[string]any) bool { return len(schemes) == 0 }) {
		for _, schemes := range *op.Security {
			described.Guards = append(described.Guards, "authentication: "+strings.Join(slices.Sorted(maps.Keys(schemes)), ", "))
		}
	}
	return described
}
