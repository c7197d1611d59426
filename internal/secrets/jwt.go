package secrets

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"time"
)

// jwt finds a signed JSON Web Token.
func (s *scanner) jwt(at int) (resume int) {
	const minSignature = 40 // HS256, the shortest, takes 43 characters
	headerEnd := s.skip(at, isWord)
	if !s.startsWord(at) || !s.hasAt(headerEnd, ".eyJ") {
		return headerEnd
	}
	claimsEnd := s.skip(headerEnd+1, isWord)
	end := s.skip(claimsEnd+1, isWord)
	if s.byteAt(claimsEnd) != '.' || end-claimsEnd <= minSignature {
		return headerEnd
	}
	var claims struct {
		Exp, Role, Iss any
	}
	payload, err := base64.RawURLEncoding.AppendDecode(nil, s.text[headerEnd+1:claimsEnd])
	r := s.file.temper(probable)
	if err != nil || json.Unmarshal(payload, &claims) != nil {
		r = doubtful
	}
	expiry, expires := claims.Exp.(float64)
	// Supabase gives browsers an "anon" token, and ships demo tokens for local use.
	if expires && expiry < float64(time.Now().Unix()) || claims.Role == "anon" || claims.Iss == "supabase-demo" ||
		bytes.Contains(payload, []byte("John Doe")) || isPlaceholder(string(s.text[claimsEnd:end])) {
		r = doubtful
	}
	s.report(at, end, "JSON Web Token", r, byFormat)
	return end
}
