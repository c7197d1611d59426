package mcp

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// maxRequest is the size of the largest message that is read, over any transport.
	maxRequest = 4 << 20
	// lastAnswers is how long calls may go on once the client has closed its end, as a shell's pipe does at once.
	lastAnswers = 10 * time.Second
)

// ServeStdio answers one client until it closes in, or the server stops.
func (s *Server) ServeStdio(in io.Reader, out io.Writer) error {
	err := s.sdk.Run(s.life, &lines{in: in, out: out})
	if s.life.Err() != nil {
		return nil
	}
	return err
}

// lines is the stdio transport. The SDK's own ends the session at a line that is not a message,
// and drops the answers that are still to come when the input ends.
type lines struct {
	in       io.Reader
	messages chan jsonrpc.Message
	// ended is why no more messages come. It is set before messages is closed.
	ended error
	// closed ends when the session does.
	closed context.Context
	close  func()

	lock sync.Mutex
	out  io.Writer
	// waiting holds the calls that have no answer yet, and answered signals when one gets it.
	waiting  map[jsonrpc.ID]bool
	answered chan struct{}
}

func (l *lines) Connect(context.Context) (sdk.Connection, error) {
	l.messages, l.waiting, l.answered = make(chan jsonrpc.Message), map[jsonrpc.ID]bool{}, make(chan struct{}, 1)
	l.closed, l.close = context.WithCancel(context.Background())
	go func() {
		l.ended = l.receive()
		l.drain()
		close(l.messages)
	}()
	return l, nil
}

func (l *lines) receive() error {
	scanner := bufio.NewScanner(l.in)
	scanner.Buffer(nil, maxRequest)
	for scanner.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		message, err := jsonrpc.DecodeMessage(bytes.Clone(line))
		if err != nil {
			l.refuse("the line is not a JSON-RPC message")
			continue
		}
		// A subscription has no answer until it ends.
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
			l.lock.Lock()
			l.waiting[request.ID] = true
			l.lock.Unlock()
		}
		select {
		case l.messages <- message:
		case <-l.closed.Done():
			return io.EOF
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("the client sent a message larger than %d MB", maxRequest>>20)
	}
	if scanner.Err() != nil {
		return scanner.Err()
	}
	return io.EOF
}

// refuse answers a line that has no id to answer to.
func (l *lines) refuse(why string) {
	l.lock.Lock()
	defer l.lock.Unlock()
	// A client that cannot be written to is noticed at the next answer.
	fmt.Fprintf(l.out, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q,"data":%s}}`+"\n",
		jsonrpc.CodeParseError, why, encodeFailure(fail(invalidArguments, "Send one JSON-RPC message on each line.", "%s", why)))
}

// drain waits for the calls that are under way.
func (l *lines) drain() {
	ctx, cancel := context.WithTimeout(l.closed, lastAnswers)
	defer cancel()
	for ctx.Err() == nil {
		l.lock.Lock()
		left := len(l.waiting)
		l.lock.Unlock()
		if left == 0 {
			return
		}
		select {
		case <-l.answered:
		case <-ctx.Done():
		}
	}
}

func (l *lines) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message, ok := <-l.messages:
		if !ok {
			return nil, l.ended
		}
		return message, nil
	case <-l.closed.Done():
		return nil, io.EOF
	}
}

func (l *lines) Write(_ context.Context, message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	_, err = l.out.Write(append(data, '\n'))
	if response, ok := message.(*jsonrpc.Response); ok {
		delete(l.waiting, response.ID)
		select {
		case l.answered <- struct{}{}:
		default:
		}
	}
	return err
}

func (l *lines) Close() error {
	l.close()
	return nil
}

func (l *lines) SessionID() string { return "" }
