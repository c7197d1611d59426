package mcp

import (
	"context"
	"slices"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxSessions bounds the idle sessions that are kept. Most clients leave without ending theirs,
// and a time limit would end that of an agent whose user has gone to lunch.
const maxSessions = 64

// sessions ends the session that has been idle longest, when there are too many.
type sessions struct {
	lock sync.Mutex
	// idle has the least recently used first. busy counts the other sessions' calls.
	idle []*sdk.ServerSession
	busy map[*sdk.ServerSession]int
}

func (s *sessions) track(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		if session, ok := request.GetSession().(*sdk.ServerSession); ok && session.ID() != "" {
			s.count(session, 1)
			defer s.count(session, -1)
		}
		return next(ctx, method, request)
	}
}

func (s *sessions) count(session *sdk.ServerSession, calls int) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.busy == nil {
		s.busy = map[*sdk.ServerSession]int{}
	}
	s.idle = slices.DeleteFunc(s.idle, func(other *sdk.ServerSession) bool { return other == session })
	if s.busy[session] += calls; s.busy[session] > 0 {
		return
	}
	delete(s.busy, session)
	if s.idle = append(s.idle, session); len(s.idle) > maxSessions {
		go s.idle[0].Close() // it waits for a call that has only just come
		s.idle = slices.Delete(s.idle, 0, 1)
	}
}
