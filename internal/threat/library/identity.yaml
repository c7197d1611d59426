components:
  - id: password-login
    title: Sign-in with a password
    when: The application checks or stores passwords, or binds to a directory with them.
    keywords: [login, log in, sign in, signin, password, authentication, authenticate, sign ins, logged in, signed in, ldap, ログイン, 認証, パスワード]
    routes: [login, log in, signin, sign in, authenticate]
    libraries: [bcrypt, bcryptjs, argon2, argon2-cffi, passlib, passport-local, flask-login, devise, bcrypt.net-next, "microsoft.aspnetcore.identity*"]
  - id: registration
    title: Sign-up and invitations
    when: People create accounts, or are invited to one.
    keywords: [sign up, signup, registration, register user, create account, invite, invitation, onboarding, email verification, 会員登録, 招待]
    routes: [signup, sign up, register, registration, invite, invitation]
  - id: password-reset
    title: Password reset and sign-in links
    when: A link or code sent to the user lets them into the account.
    keywords: [forgotten password, reset link, reset token, account recovery, magic link, passwordless, reset + password, forgot + password, パスワードリセット, 再設定]
    routes: [forgot, reset password, password reset, recover, magic link]
  - id: mfa
    title: Second factors
    when: Sign-in or a sensitive action asks for a one-time code, a push approval or a passkey.
    keywords: [mfa, 2fa, two factor, second factor, multi factor, totp, otp, one time code, passkey, webauthn, authenticator, backup code, 二要素, 多要素]
    routes: [mfa, 2fa, totp, otp, two factor, webauthn, passkey]
    libraries: [pyotp, django-otp, otplib, speakeasy, rotp, pquerna/otp, webauthn, "@simplewebauthn/*", go-webauthn/webauthn, otp.net]
  - id: sessions
    title: Sessions and cookies
    when: The server remembers a signed-in user between requests.
    keywords: [session, cookie, remember me, logout, log out, sign out, login, sign in, セッション, クッキー]
    routes: [logout, signout, sign out, session, login]
    libraries: [express-session, cookie-session, iron-session, flask-session, flask-login, gorilla/sessions, alexedwards/scs, "spring-session*", devise]
    rules: [insecure-cookie, trust-boundary]
  - id: jwt
    title: Signed tokens
    when: The code issues or accepts JWTs or other tokens that carry their own claims.
    keywords: [jwt, json web token, bearer token, refresh token, access token, jwks]
    routes: [jwt, jwks, refresh token, token refresh]
    libraries: [jsonwebtoken, jose, express-jwt, passport-jwt, "@nestjs/jwt", pyjwt, python-jose, flask-jwt-extended, djangorestframework-simplejwt, jwt, golang-jwt/jwt, dgrijalva/jwt-go, "jjwt*", java-jwt, nimbus-jose-jwt, firebase/php-jwt, microsoft.aspnetcore.authentication.jwtbearer]
    rules: [jwt-verification-off]
  - id: oauth-client
    title: Sign-in or access through OAuth and OpenID Connect
    when: Users sign in with another provider, or let the application into their account there.
    keywords: [oauth, oauth2, oidc, openid, sso, single sign on, social login, sign in with google, sign in with github, login with google, login with github, auth0, okta, シングルサインオン]
    routes: [oauth, oauth2, oidc, auth callback]
    libraries: [authlib, requests-oauthlib, django-allauth, social-auth-core, openid-client, next-auth, "passport-google*", "passport-github*", passport-oauth2, "omniauth*", golang.org/x/oauth2, coreos/go-oidc, spring-boot-starter-oauth2-client, laravel/socialite]
  - id: oauth-server
    title: Acting as an OAuth provider
    when: Other applications get tokens from yours, on a user's behalf.
    keywords: [authorization server, oauth provider, oauth server, identity provider, consent screen, client registration, third party app]
    routes: [oauth authorize, oauth2 authorize, oauth token, consent]
    libraries: [oidc-provider, oauth2orize, django-oauth-toolkit, doorkeeper, ory/fosite, laravel/passport, league/oauth2-server, "openiddict*", "duende.identityserver*", spring-security-oauth2-authorization-server]
  - id: saml
    title: SAML single sign-on
    when: The application accepts SAML assertions from customers' identity providers.
    keywords: [saml, adfs, enterprise sso, assertion consumer]
    routes: [saml]
    libraries: [python3-saml, pysaml2, passport-saml, "@node-saml/*", samlify, ruby-saml, crewjam/saml, "opensaml*", onelogin/php-saml, "sustainsys.saml2*"]
  - id: api-keys
    title: API keys that you issue
    when: Customers or scripts authenticate with a long-lived key.
    keywords: [personal access token, api token, service account, issue + api key, create + api key, generate + api key, revoke + api key, authenticate + api key, api key authentication, api key auth, APIキー]
    routes: [api key, apikey, api token, access token]
    libraries: [djangorestframework-api-key, laravel/sanctum]
  - id: account-management
    title: Account settings
    when: Users change their email address, password or profile, or delete their account.
    keywords: [account setting, update profile, edit profile, user profile, change + email, change + password, delete + account, プロフィール]
    routes: [account, profile, change password, change email]
  - id: object-access
    title: Records that belong to someone
    when: A request names a record by its id, and not every user may see or change every record.
    keywords: [by id, owner, ownership, permission, authorization, access control, share, crud, invoice, user + their, customer + their, other user, idor, 権限, 認可]
    entry_points: parameter
    rules: [broken-access-control]
  - id: admin-functions
    title: Roles and administration
    when: Some actions are for administrators or support staff alone.
    keywords: [admin, administrator, role, rbac, back office, staff, moderator, impersonate, superuser, 管理者, 管理画面]
    routes: [admin, role, impersonate, staff]
    libraries: [flask-admin, activeadmin, rails-admin, adminjs, casbin, casbin/casbin, pundit, cancancan, "@casl/ability", spatie/laravel-permission]
  - id: multi-tenancy
    title: Several customers in one system
    when: Organizations share a database, index or queue, and must not see each other.
    keywords: [tenant, multitenant, tenancy, organization, organisation, workspace, saas, テナント]
    routes: [tenant, org, organization, organisation, workspace]
    libraries: [django-tenants, acts-as-tenant, ros-apartment, stancl/tenancy, "finbuckle.multitenant*"]

threats:
  - id: password-guessing
    title: Passwords are guessed at scale
    components: [password-login]
    severity: high
    stride: [spoofing]
    cwe: [CWE-307]
    owasp: [A07:2025]
    rules: [unlimited-sign-in]
    attack: Leaked email and password pairs are tried from many addresses, a few for each account, and nothing slows them.
    countermeasures: [throttle-guesses, refuse-known-passwords]
  - id: fast-password-hash
    title: Stolen password hashes are cracked
    components: [password-login, registration]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-916]
    owasp: [A04:2025]
    rules: [unprotected-credentials, weak-hash]
    attack: Passwords are stored as they are, or under MD5 or one round of SHA, so a copy of the table yields most of them in hours.
    countermeasures: [slow-password-hash]
  - id: account-enumeration
    title: The answer tells who has an account
    components: [password-login, password-reset, registration]
    severity: low
    stride: [information-disclosure]
    cwe: [CWE-204]
    attack: The message, status or delay differs for an unknown address, which gives the attacker a list of real users.
    countermeasures: [uniform-answers]
  - id: directory-filter-injection
    title: A user name rewrites the directory query
    components: [password-login]
    severity: high
    stride: [spoofing]
    cwe: [CWE-90]
    owasp: [A05:2025]
    rules: [ldap-injection]
    attack: Where sign-in uses LDAP, a name with `*` or `)(` changes the filter so that it matches another account.
    countermeasures: [escape-directory-filters]
  - id: unverified-email-trusted
    title: An address is trusted before it is proved
    components: [registration, oauth-client]
    severity: high
    stride: [spoofing]
    cwe: [CWE-290]
    owasp: [A07:2025]
    attack: The attacker signs up with the victim's address, and is later merged with their real account or let into their company's workspace.
    countermeasures: [prove-address-first]
  - id: lookalike-account
    title: Two spellings of a name are one account in some places
    components: [registration]
    severity: medium
    stride: [spoofing]
    cwe: [CWE-178]
    attack: "`Admin` or a Unicode twin passes the uniqueness check, and a later lookup folds it onto the victim's account."
    countermeasures: [canonical-identifiers]
  - id: invitation-reuse
    title: An invitation gives more than was offered
    components: [registration]
    severity: high
    stride: [elevation-of-privilege]
    cwe: [CWE-863]
    attack: The accept request carries the role or team, or the link works for any address and after it is withdrawn.
    countermeasures: [single-use-tokens]
  - id: automated-signup
    title: Accounts are made in bulk
    components: [registration]
    severity: low
    stride: [denial-of-service]
    cwe: [CWE-799]
    attack: A script makes thousands of accounts to collect free credit or to send spam from your domain.
    countermeasures: [limit-costly-actions]
  - id: guessable-token
    title: A token can be predicted
    components: [password-reset, sessions, api-keys, cryptography]
    severity: high
    stride: [spoofing]
    cwe: [CWE-338]
    owasp: [A04:2025]
    rules: [weak-random]
    attack: The token comes from the time, the user's id or a general-purpose generator, so the attacker computes the victim's from their own.
    countermeasures: [random-tokens]
  - id: reset-token-outlives-use
    title: A reset link works twice, or for another account
    components: [password-reset]
    severity: critical
    stride: [spoofing]
    cwe: [CWE-640]
    owasp: [A07:2025]
    attack: The last step takes the account from the request and not from the token, or the token never expires, so the attacker sets the victim's password.
    countermeasures: [single-use-tokens, end-sessions]
  - id: reset-link-poisoning
    title: The reset link points to the attacker
    components: [password-reset]
    severity: high
    stride: [spoofing]
    cwe: [CWE-640]
    attack: The attacker asks for the victim's reset with a forged Host header, and the genuine email delivers the token to that host.
    countermeasures: [configured-base-url]
  - id: second-factor-skipped
    title: The second step can be left out
    components: [mfa, password-reset]
    severity: high
    stride: [spoofing]
    cwe: [CWE-304]
    owasp: [A07:2025]
    attack: The session is already good after the password, or a reset link or older API signs in without asking for the code.
    countermeasures: [pending-sign-in]
  - id: code-guessing
    title: A short code is guessed or replayed
    components: [mfa, password-reset]
    severity: high
    stride: [spoofing]
    cwe: [CWE-307, CWE-294]
    attack: Six digits fall to unlimited tries, asking for a new code resets the counter, or a code that was seen once works again.
    countermeasures: [limit-code-attempts]
  - id: takeover-through-settings
    title: A borrowed session becomes permanent
    components: [account-management, mfa]
    severity: high
    stride: [spoofing, elevation-of-privilege]
    cwe: [CWE-620]
    attack: With a minute in the victim's session, the attacker changes the password, address or second factor without being asked for the old one.
    countermeasures: [reauthenticate, end-sessions]
  - id: session-fixation
    title: The session id survives sign-in
    components: [sessions]
    severity: medium
    stride: [spoofing]
    cwe: [CWE-384]
    attack: The attacker plants a session id that they know, from a sibling subdomain or a shared computer, and waits for the victim to sign in.
    countermeasures: [rotate-session]
  - id: exposed-cookie
    title: The session cookie can be read
    components: [sessions]
    severity: medium
    stride: [information-disclosure, spoofing]
    cwe: [CWE-614, CWE-1004]
    rules: [insecure-cookie]
    attack: Without `Secure` the cookie travels on one plain HTTP request, and without `HttpOnly` any injected script takes it away.
    countermeasures: [cookie-attributes]
  - id: session-never-ends
    title: Access outlasts sign-out or removal
    components: [sessions, jwt, account-management]
    severity: medium
    stride: [spoofing]
    cwe: [CWE-613]
    owasp: [A07:2025]
    attack: Signing out only clears the browser's copy, so a stolen token, or that of a dismissed employee, keeps working.
    countermeasures: [end-sessions]
  - id: unchecked-session-value
    title: The request writes to trusted session state
    components: [sessions]
    severity: medium
    stride: [tampering, elevation-of-privilege]
    cwe: [CWE-501]
    rules: [trust-boundary]
    attack: One flow stores a submitted user name in the session before checking it, and another takes that key as proof of sign-in.
    countermeasures: [pending-sign-in]
  - id: known-signing-key
    title: The signing key is known
    components: [sessions, jwt, cryptography]
    severity: critical
    stride: [spoofing, elevation-of-privilege]
    cwe: [CWE-321]
    owasp: [A04:2025]
    rules: [hard-coded-key]
    attack: The key is in the repository, or is a fallback such as `changeme`, so the attacker signs a session for any user.
    countermeasures: [load-secrets-at-start]
  - id: unverified-token
    title: A token's signature is not really checked
    components: [jwt]
    severity: critical
    stride: [spoofing, elevation-of-privilege]
    cwe: [CWE-347]
    owasp: [A07:2025]
    rules: [jwt-verification-off]
    attack: The code decodes without verifying, or lets the token pick `none`, another algorithm or its own key through `jku` or `kid`.
    countermeasures: [verify-tokens]
  - id: token-for-another-purpose
    title: A token made for something else is accepted
    components: [jwt, oauth-client]
    severity: high
    stride: [spoofing]
    cwe: [CWE-1390]
    attack: A token for another application at the same issuer, or an email-confirmation token, has a good signature and so signs the bearer in.
    countermeasures: [check-token-claims]
  - id: oauth-callback-forgery
    title: The callback accepts a flow that this browser did not start
    components: [oauth-client]
    severity: high
    stride: [spoofing]
    cwe: [CWE-352]
    attack: The victim is sent to the callback with the attacker's code, which links the attacker's provider account to theirs.
    countermeasures: [state-and-pkce]
  - id: provider-tokens-exposed
    title: Stored provider tokens open users' other accounts
    components: [oauth-client]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-522]
    attack: Refresh tokens with broad scopes sit in a plain column or in the browser, and one leak opens every user's mail or code.
    countermeasures: [guard-provider-tokens]
  - id: loose-redirect-uri
    title: The authorization code is sent to the attacker
    components: [oauth-server]
    severity: high
    stride: [spoofing, information-disclosure]
    cwe: [CWE-601]
    rules: [open-redirect]
    attack: "`redirect_uri` is matched by prefix or wildcard, so a variation on a real client's address receives the victim's code."
    countermeasures: [exact-redirect-uris]
  - id: grant-replay
    title: A stolen code or refresh token is redeemed
    components: [oauth-server]
    severity: high
    stride: [spoofing]
    cwe: [CWE-294]
    attack: A code is not tied to its client and verifier, or works twice, or a copied refresh token works beside the real one for months.
    countermeasures: [one-time-grants]
  - id: consent-bypass
    title: A client gets access that the user never granted
    components: [oauth-server, mcp-remote]
    severity: high
    stride: [elevation-of-privilege]
    cwe: [CWE-441]
    owasp: [MCP07:2025]
    attack: Consent is remembered for the user and not for the client, so a newly registered client rides on an earlier approval.
    countermeasures: [consent-per-client]
  - id: assertion-wrapping
    title: The signed assertion is not the one that is read
    components: [saml]
    severity: critical
    stride: [spoofing]
    cwe: [CWE-347]
    owasp: [A07:2025]
    attack: The attacker adds an unsigned assertion beside their signed one. The signature check sees one, and the code reads the other.
    countermeasures: [verify-assertions]
  - id: assertion-replay
    title: An assertion is used again or elsewhere
    components: [saml]
    severity: high
    stride: [spoofing]
    cwe: [CWE-294]
    attack: A captured response, or one issued for another service, is posted to yours and accepted.
    countermeasures: [verify-assertions]
  - id: foreign-identity-provider
    title: One customer's provider vouches for another's user
    components: [saml, oauth-client]
    severity: critical
    stride: [spoofing]
    cwe: [CWE-290]
    attack: Users are looked up by email alone, so the attacker has a provider that they control assert the victim's address.
    countermeasures: [identify-by-issuer]
  - id: readable-api-keys
    title: Issued keys can be read back
    components: [api-keys]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-312]
    attack: Keys are stored as they are, so a backup, a support screen or one SQL injection yields working credentials for every customer.
    countermeasures: [hash-api-keys]
  - id: all-powerful-key
    title: A key can do everything, for ever
    components: [api-keys]
    severity: medium
    stride: [elevation-of-privilege]
    cwe: [CWE-272]
    attack: A key made for one report leaks, and it can also delete data and make more keys, long after its owner has left.
    countermeasures: [scope-api-keys]
  - id: credential-in-url
    title: A credential travels in the URL
    components: [api-keys, jwt, websockets]
    severity: medium
    stride: [information-disclosure]
    cwe: [CWE-598]
    attack: A key in the query string is copied into access logs, browser history and analytics, which many more people can read.
    countermeasures: [credentials-in-headers]
  - id: foreign-record
    title: Changing the id reaches someone else's record
    components: [object-access, file-download]
    severity: high
    stride: [information-disclosure, tampering]
    cwe: [CWE-639]
    owasp: [A01:2025]
    rules: [broken-access-control]
    attack: The handler checks that the caller is signed in, and then loads, updates or deletes whichever id they sent.
    countermeasures: [query-by-owner, test-as-another-user]
  - id: unchecked-second-id
    title: Only the first id is checked
    components: [object-access]
    severity: high
    stride: [tampering, information-disclosure]
    cwe: [CWE-639]
    owasp: [A01:2025]
    attack: The caller owns the project in the path, but the child id, the foreign key in the body or the rest of a bulk list is another user's.
    countermeasures: [query-by-owner, test-as-another-user]
  - id: authorization-fails-open
    title: An error lets the request through
    components: [object-access, admin-functions]
    severity: high
    stride: [elevation-of-privilege]
    cwe: [CWE-636]
    owasp: [A10:2025]
    attack: The check throws, times out, is not awaited or sends its 403 without returning, and the handler carries on.
    countermeasures: [fail-closed]
  - id: hidden-not-forbidden
    title: An admin action is hidden but not forbidden
    components: [admin-functions]
    severity: high
    stride: [elevation-of-privilege]
    cwe: [CWE-862]
    owasp: [A01:2025]
    attack: Only the menu checks the role, so an ordinary user finds the route in the bundle and calls it.
    countermeasures: [deny-by-default, test-as-another-user]
  - id: role-escalation
    title: A user grants a role above their own
    components: [admin-functions]
    severity: high
    stride: [elevation-of-privilege]
    cwe: [CWE-266]
    attack: Someone who may manage members makes themselves an owner, or resets or impersonates one.
    countermeasures: [grant-only-held-rights]
  - id: untraceable-action
    title: Nobody can tell who did it
    components: [admin-functions, logging, payments]
    severity: medium
    stride: [repudiation]
    cwe: [CWE-778]
    owasp: [A09:2025]
    attack: A role change, refund or impersonated action leaves no record, or one in the customer's name, so abuse is neither noticed nor proved.
    countermeasures: [audit-trail]
  - id: tenant-from-request
    title: The request chooses its tenant
    components: [multi-tenancy]
    severity: critical
    stride: [information-disclosure, elevation-of-privilege]
    cwe: [CWE-639]
    owasp: [A01:2025]
    attack: The tenant comes from a header, subdomain or body field with no check of membership, or a role in one tenant counts in all.
    countermeasures: [enforce-tenant-below]
  - id: missing-tenant-filter
    title: One query forgets the tenant
    components: [multi-tenancy, search, data-export]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-863]
    owasp: [A01:2025]
    attack: A search, count, export or raw query skips the filter that the ordinary list applies, and returns other customers' rows.
    countermeasures: [enforce-tenant-below, test-as-another-user]
  - id: leftover-tenant-context
    title: One request inherits another's tenant
    components: [multi-tenancy, background-jobs]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-488]
    attack: The current tenant lives in a global, a reused thread or a pooled connection, and the next piece of work runs as it.
    countermeasures: [request-scoped-context]

countermeasures:
  - id: throttle-guesses
    title: Throttle by account and by source
    effort: medium
    asvs: [6.3.1, 2.4.1]
    how: Count failures in shared storage, inside the function that checks the secret. Add growing delays or a challenge, as a hard lock lets anyone shut a user out.
  - id: refuse-known-passwords
    title: Refuse short and breached passwords
    effort: low
    asvs: [6.2.1, 6.2.4, 6.2.12]
    how: Ask for length, not character classes, and check each new password against a list of common and breached ones.
  - id: slow-password-hash
    title: Use a password hashing function
    effort: low
    asvs: [11.4.2]
    how: Use Argon2id, scrypt or bcrypt through the framework's own hasher, and rehash at sign-in when the settings have risen. bcrypt reads only 72 bytes.
  - id: uniform-answers
    title: Answer alike for known and unknown accounts
    effort: low
    asvs: [6.3.8]
    how: Return one status and message, check a dummy hash when there is no user, and send any email from a queue.
  - id: escape-directory-filters
    title: Escape LDAP filter values
    effort: low
    asvs: [1.2.6]
    how: Use the library's filter escaping or builder, require exactly one match, and refuse an empty password, which many servers take as an anonymous bind.
  - id: prove-address-first
    title: Prove an address before acting on it
    effort: medium
    asvs: [6.8.1, 6.4.1]
    how: Grant nothing by address or domain until its link is followed. Link a provider only from a signed-in session, and drop credentials that were set before the proof.
  - id: canonical-identifiers
    title: Store one canonical form of each name
    effort: low
    asvs: [1.1.1, 2.2.1]
    how: Normalize and fold case once, on the way in, and put a unique index on the result. Send mail to the stored address, never to the one typed.
  - id: single-use-tokens
    title: Make emailed tokens single-use and self-describing
    effort: medium
    asvs: [6.4.1, 6.4.3, 6.5.1]
    how: Store the token's hash with its account, purpose, role and a short expiry. Read all of those from that row, and delete it in the transaction that uses it.
  - id: limit-costly-actions
    title: Put quotas on actions that cost you
    effort: medium
    asvs: [2.4.1, 2.3.2]
    how: Limit by account, source and recipient, with an overall ceiling that raises an alert. Ask anonymous callers for a challenge.
  - id: random-tokens
    title: Draw tokens from the system's secure generator
    effort: low
    asvs: [11.5.1, 7.2.3]
    how: Take at least 16 bytes from `secrets`, `crypto.randomBytes`, `crypto/rand` or `SecureRandom`.
  - id: pending-sign-in
    title: Keep a half-finished sign-in apart from a session
    effort: medium
    asvs: [6.3.4, 6.4.3, 2.3.1]
    how: Hold unproved state under its own short-lived key, which opens only the next step. Create sessions in one function that every way in calls after all factors pass.
  - id: limit-code-attempts
    title: Give a code few tries and one use
    effort: low
    asvs: [6.6.3, 6.5.1, 6.5.5]
    how: Count tries for the account atomically and across resends, expire the code within ten minutes, and remember the last TOTP step that was accepted.
  - id: reauthenticate
    title: Ask again before changing credentials
    effort: low
    asvs: [7.5.1, 6.2.3, 6.3.7]
    how: Require the current password or factor, confirm a new address before it takes effect, and tell the old address.
  - id: end-sessions
    title: End sessions on the server
    effort: medium
    asvs: [7.4.1, 7.4.2, 7.4.3, 7.3.2]
    how: Revoke at sign-out, and revoke all on a password change or removal. Keep signed tokens to minutes, renewed by a refresh token that the server can revoke.
  - id: rotate-session
    title: Issue a new session id at sign-in
    effort: low
    asvs: [7.2.4]
    how: Call the framework's regenerate function after sign-in and after each rise in privilege, and destroy the old session.
  - id: cookie-attributes
    title: Lock the session cookie down
    effort: low
    asvs: [3.3.1, 3.3.2, 3.3.3, 3.3.4]
    how: Set `Secure`, `HttpOnly` and `SameSite=Lax` or stricter, and use the `__Host-` prefix so that a subdomain cannot replace it.
  - id: verify-tokens
    title: Verify with a fixed algorithm and key
    effort: low
    asvs: [9.1.1, 9.1.2, 9.1.3]
    how: Call the library's verify function with a list of one algorithm. Take keys from settings or the issuer's configured key set, and use `kid` only to pick among them.
  - id: check-token-claims
    title: Require issuer, audience, expiry and purpose
    effort: low
    asvs: [9.2.1, 9.2.2, 9.2.3]
    how: Fail when any of them is missing or differs, and give each kind of token its own audience or key.
  - id: state-and-pkce
    title: Tie the flow to the browser that began it
    effort: low
    asvs: [10.1.2, 10.2.1, 10.5.1]
    how: Use the code flow with PKCE, through a maintained client. Keep `state`, the verifier and `nonce` in the session, and accept each once.
  - id: guard-provider-tokens
    title: Ask for few scopes, and encrypt the tokens
    effort: medium
    asvs: [10.1.1, 10.2.3, 14.2.4]
    how: Keep tokens on the server, encrypted with a key that is not in the database, and revoke them when the user disconnects.
  - id: exact-redirect-uris
    title: Match redirect URIs exactly
    effort: low
    asvs: [10.4.1]
    how: Compare the whole string with those registered for that client. On a mismatch, show an error and do not redirect.
  - id: one-time-grants
    title: Make codes and refresh tokens single-use
    effort: medium
    asvs: [10.4.2, 10.4.3, 10.4.5, 10.4.6]
    how: Require PKCE with S256, tie the code to its client and redirect URI, and expire it in a minute. Rotate refresh tokens, and revoke the family when an old one returns.
  - id: consent-per-client
    title: Record consent for each client and scope
    effort: medium
    asvs: [10.7.1, 10.7.2, 10.4.7]
    how: Show the client, its redirect host and the scopes on a page that cannot be framed, before forwarding to any upstream provider. Ask again when any of them changes.
  - id: verify-assertions
    title: Read only what the SAML library verified
    effort: medium
    asvs: [6.8.2, 6.8.3]
    how: Keep the library current and in strict mode, with the certificate from settings. Check audience, recipient, time and `InResponseTo`, and remember used assertion ids.
  - id: identify-by-issuer
    title: Identify users by issuer and subject
    effort: medium
    asvs: [6.8.1, 10.5.2]
    how: Look accounts up by that pair, and let a customer's provider sign users in to that customer's tenant alone.
  - id: hash-api-keys
    title: Store only a hash of each key
    effort: low
    asvs: [14.2.4, 11.5.1]
    how: Make 32 random bytes with a recognisable prefix, show the key once, and look it up by its SHA-256.
  - id: scope-api-keys
    title: Give keys scopes and an expiry
    effort: medium
    asvs: [8.2.1, 8.3.2, 13.3.4]
    how: Default to read-only, never exceed the owner's present rights, show when each key was last used, and let it be revoked at once.
  - id: credentials-in-headers
    title: Send credentials in a header
    effort: low
    asvs: [14.2.1]
    how: Read them from `Authorization` and refuse them in the query. Where a URL is the only way, use a ticket that works once, for seconds.
  - id: query-by-owner
    title: Load records through their owner
    effort: medium
    asvs: [8.2.2]
    how: Put the caller in the query, as in `current_user.invoices.find(id)`, for every id in the path and the body. Random ids do not replace this.
  - id: test-as-another-user
    title: Test each route as the wrong user
    effort: low
    asvs: [8.1.1, 8.2.1, 8.2.2]
    how: Write down who may do what. Then call each method as a stranger, a lower role and another tenant, and expect a refusal with no change made.
  - id: fail-closed
    title: Make a failed check stop the request
    effort: low
    asvs: [16.5.3]
    how: Have the check raise instead of returning a flag, treat a missing user or an error as a refusal, and test with the policy store down.
  - id: grant-only-held-rights
    title: Let people grant only what they hold
    effort: low
    asvs: [8.2.1, 8.2.3, 7.5.3]
    how: Compare the actor's role with both the target's present role and the new one, and ask for a second factor before a grant or an impersonation.
  - id: audit-trail
    title: Keep an audit trail
    effort: medium
    asvs: [16.2.1, 16.3.1, 16.3.2, 16.3.3, 16.4.2]
    how: Record the real actor, action, target, result and time of sign-ins, refusals and privileged actions, in a store that the application can only append to.
  - id: enforce-tenant-below
    title: Enforce the tenant below the handlers
    effort: high
    asvs: [8.4.1]
    how: Derive the tenant from a checked membership, and apply it with row-level security or one data layer that refuses to run without it. Cover indexes and file keys too.
  - id: request-scoped-context
    title: Scope the tenant to one piece of work
    effort: medium
    asvs: [8.4.1, 15.4.1]
    how: Pass it as an argument or in the request's context, set database variables for the transaction only, and clear thread state in a `finally` block.
