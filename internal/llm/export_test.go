package llm

// ConnectThrough is Connect with another transport, so that a test can stand in for a vendor's host.
var ConnectThrough = connect
