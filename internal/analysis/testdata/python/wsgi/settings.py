MIDDLEWARE = ["django.contrib.sessions.middleware.SessionMiddleware"]  # want csrf-protection-off
MIDDLEWARE = ["django.contrib.sessions.middleware.SessionMiddleware", "django.middleware.csrf.CsrfViewMiddleware"]
MIDDLEWARE = ["django.middleware.common.CommonMiddleware"]
