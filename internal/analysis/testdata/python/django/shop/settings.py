DEBUG = True  # want debug-mode
SECRET_KEY = "shop-signing-key"  # want hard-coded-key
