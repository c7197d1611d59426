package main

import (
	"net/http"

	"github.com/spf13/afero"
)

func dropVolume(w http.ResponseWriter, r *http.Request) {
	disk := afero.NewOsFs()
	disk.RemoveAll("/srv/volumes/" + r.FormValue("name")) // want path-traversal/medium
	afero.NewBasePathFs(disk, "/srv/volumes").RemoveAll(r.FormValue("name"))
}
