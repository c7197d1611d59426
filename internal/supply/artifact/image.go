package artifact

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

var errNoImage = errors.New("it is no image")

// A store holds an image's manifests and layers by their digests.
type store struct {
	manifest func(v1.Hash) ([]byte, error)
	layer    func(v1.Descriptor) opener
}

// savedImage reads the files of an OCI layout or of docker save. It returns errNoImage for any others.
func (s *scanner) savedImage(at place, open func(name string) (io.Reader, func(), error)) (*found, error) {
	read := func(name string) ([]byte, error) {
		stream, done, err := open(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		defer done()
		return readRecord(stream)
	}
	layerAt := func(name string) opener {
		return func() (io.Reader, func(), error) { return open(name) }
	}

	// Docker writes both forms, and only its own lists just what it saved.
	var saved []struct {
		Config string
		Layers []string
	}
	if data, err := read("manifest.json"); err == nil && json.Unmarshal(data, &saved) == nil && len(saved) > 0 && saved[0].Config != "" {
		if len(saved) > 1 {
			return nil, severalImages(len(saved))
		}
		config, err := read(saved[0].Config)
		if err != nil {
			return nil, err
		}
		var layers []opener
		for _, name := range saved[0].Layers {
			layers = append(layers, layerAt(name))
		}
		return s.image(at, fmt.Sprintf("sha256:%x", sha256.Sum256(config)), layers)
	}

	if _, err := read("oci-layout"); err != nil {
		return nil, errNoImage
	}
	index, err := read("index.json")
	if err != nil {
		return nil, err
	}
	blob := func(digest v1.Hash) string { return "blobs/" + digest.Algorithm + "/" + digest.Hex }
	return s.manifest(at, index, store{
		manifest: func(digest v1.Hash) ([]byte, error) { return read(blob(digest)) },
		layer:    func(layer v1.Descriptor) opener { return layerAt(blob(layer.Digest)) },
	})
}

func severalImages(count int) error {
	return fmt.Errorf("it holds %d images; save the one to scan by itself", count)
}

// manifest reads the image that a manifest or an index of manifests describes.
func (s *scanner) manifest(at place, data []byte, from store) (*found, error) {
	for range maxDepth {
		var document struct {
			Config            v1.Descriptor
			Manifests, Layers []v1.Descriptor
		}
		if err := json.Unmarshal(data, &document); err != nil {
			return nil, fmt.Errorf("its manifest is malformed: %w", err)
		}
		if len(document.Manifests) == 0 {
			if !document.Config.MediaType.IsConfig() {
				return nil, errors.New("it holds no container image")
			}
			var layers []opener
			for _, layer := range document.Layers {
				layers = append(layers, from.layer(layer))
			}
			return s.image(at, document.Config.Digest.String(), layers)
		}
		chosen, err := choose(document.Manifests)
		if err != nil {
			return nil, err
		}
		if data, err = from.manifest(chosen.Digest); err != nil {
			return nil, err
		}
	}
	return nil, errTooDeep
}

// choose picks from an index the image for linux/amd64, or else the first platform's, so that every machine reads the same.
func choose(manifests []v1.Descriptor) (v1.Descriptor, error) {
	platform := func(d v1.Descriptor) string { return cmp.Or(d.Platform, &v1.Platform{}).String() }
	manifests = slices.DeleteFunc(manifests, func(d v1.Descriptor) bool { return strings.HasPrefix(platform(d), "unknown") }) // attestations
	if len(manifests) == 0 {
		return v1.Descriptor{}, errors.New("it holds no container image")
	}
	chosen := manifests[max(0, slices.IndexFunc(manifests, func(d v1.Descriptor) bool { return platform(d) == "linux/amd64" }))]
	rivals := map[v1.Hash]bool{}
	for _, d := range manifests {
		if platform(d) == platform(chosen) && d.Annotations["io.github.containers.compression.zstd"] == "" { // the same image, packed another way
			rivals[d.Digest] = true
		}
	}
	if len(rivals) > 1 {
		return chosen, severalImages(len(rivals))
	}
	return chosen, nil
}

// image reads layers, given lowest first, in parallel.
func (s *scanner) image(at place, id string, openers []opener) (*found, error) {
	if len(openers) > maxLayers {
		return nil, fmt.Errorf("it has more than %d layers", maxLayers)
	}
	at.installed = true
	layers, failures := make([]*layer, len(openers)), make([]error, len(openers))
	s.each(len(openers), func(i int) { layers[i], failures[i] = s.layer(at, openers[i]) })
	for i, err := range failures {
		if err = cmp.Or(err, s.ctx.Err()); err != nil {
			return nil, fmt.Errorf("layer %d: %w", i+1, err)
		}
	}
	f := flatten(layers)
	f.settleIn(at.member("").container)
	f.form, f.digest = Image, id
	return f, nil
}
