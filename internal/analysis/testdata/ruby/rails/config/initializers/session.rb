Rails.application.config.session_store :cookie_store, httponly: false # want insecure-cookie
Rails.application.config.secret_key_base = "0f1e2d3c4b5a69788796a5b4c3d2e1f0" # want hard-coded-key
