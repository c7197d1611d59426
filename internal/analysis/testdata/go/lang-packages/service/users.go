package service

type Options struct{ Sort, Table string }

type Users interface {
	List(options Options) error
	Count(name string) error
}

type Store interface {
	Sorted(column string) error
	All(table string) error
	Named(name string) error
}

type users struct{ store Store }

func New(store Store) Users { return &users{store} }

func (u *users) List(options Options) error {
	u.store.All(options.Table)
	return u.store.Sorted(options.Sort)
}

func (u *users) Count(name string) error { return u.store.Named(name) }
