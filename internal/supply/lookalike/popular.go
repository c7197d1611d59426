package lookalike

import (
	"iter"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/supply"
)

func popular(ecosystem supply.Ecosystem) iter.Seq[string] {
	return strings.FieldsSeq(map[supply.Ecosystem]string{
		supply.NPM: npm, supply.PyPI: pypi, supply.Go: goModules, supply.Maven: maven,
		supply.NuGet: nuget, supply.Packagist: packagist, supply.RubyGems: rubygems, supply.Cargo: cargo,
	}[ecosystem])
}

// isNeighbour reports whether name is an established package that merely lies next to a popular one.
func isNeighbour(ecosystem supply.Ecosystem, name string) bool {
	names := map[supply.Ecosystem]string{supply.NPM: npmNeighbours, supply.PyPI: pypiNeighbours, supply.NuGet: "bunit tunit"}[ecosystem]
	return slices.Contains(strings.Fields(names), identity(ecosystem, name))
}

// A listed name is never a near miss, so add only names that are known to be real.

const npmNeighbours = `
ansistyles args aws-cdk buffers camel-case colour crypt css-parse dargs es-cookie graphiql jsdoc json3 mquery npm-run-all2 postcss-js rambda stylis trough
tslint-config-airbnb uglify-es xml-js`

const pypiNeighbours = `
aiofile docker-py elasticsearch8 gsutil hjson msgpack-python oyaml pacparser pyamf pymupdfb pyshark spython unicorn usort vyper wand websocket willow`

const npm = `
@actions/core @angular/cli @angular/common @angular/core @angular/forms @angular/router @anthropic-ai/sdk @apollo/client @aws-sdk/client-s3 @babel/cli
@babel/core @babel/parser @babel/preset-env @babel/preset-react @babel/runtime @babel/traverse @babel/types @emotion/react @emotion/styled
@langchain/core @modelcontextprotocol/sdk @mui/material @nestjs/common @nestjs/core @octokit/rest @playwright/test @prisma/client @reduxjs/toolkit
@sentry/node @sentry/react @solana/web3.js @supabase/supabase-js @tanstack/react-query @testing-library/jest-dom @testing-library/react @types/express
@types/jest @types/lodash @types/node @types/react @types/react-dom @typescript-eslint/eslint-plugin @typescript-eslint/parser @vitejs/plugin-react
acorn adm-zip ajv amqplib angular ansi-regex ansi-styles apollo-client archiver argon2 astro async autoprefixer aws-sdk axios babel-cli babel-core
babel-eslint babel-jest babel-loader babel-preset-env babel-preset-react babel-runtime babel-traverse babel-types bcrypt bcryptjs better-sqlite3
big.js bignumber.js bluebird body-parser bootstrap boxen browserify browserslist buffer bull bullmq bunyan busboy camelcase canvas chai chalk chart.js
cheerio chokidar classnames clsx color color-convert color-name colord colorette colors commander compression concurrently connect cookie
cookie-parser cookies core-js cors cron cross-env cross-fetch cross-spawn crypto-js css-loader csv-parse csv-parser cypress date-fns dayjs debug
decimal.js deepmerge discord.js dompurify dotenv dotenv-expand drizzle-orm echarts ejs electron electron-builder enquirer esbuild eslint
eslint-config-airbnb eslint-config-prettier eslint-plugin-import eslint-plugin-prettier eslint-plugin-react eslint-scope esprima ethers eventemitter2
eventemitter3 events exceljs execa expo express express-rate-limit express-session express-validator extend fast-glob fast-xml-parser fastify
file-loader firebase firebase-admin form-data formidable formik framer-motion fs-extra gatsby gaxios glob globby got graceful-fs graphql grunt gulp
handlebars hapi he helmet highlight.js hono html-webpack-plugin http-errors http-proxy http-proxy-agent http-proxy-middleware http-server
https-proxy-agent husky i18next iconv-lite immer immutable inherits inquirer ioredis isomorphic-fetch jasmine jest jimp joi jose jotai jquery
jquery-ui js-cookie js-yaml jsdom json5 jsonwebtoken jszip jwt-decode kafkajs karma kleur knex koa langchain leaflet lerna less less-loader
lint-staged lodash lodash-es log4js loglevel lru-cache lucide-react luxon markdown-it marked micromatch mime mime-types minimatch minimist mkdirp mobx
mocha moment moment-timezone mongodb mongoose morgan ms mssql msw multer mustache mysql mysql2 nanoid needle next next-auth nock node-cache node-cron
node-fetch node-forge node-gyp node-sass nodemailer nodemon npm npm-run-all nunjucks nuxt nyc object-assign object.assign open openai ora papaparse
parcel passport passport-jwt passport-local path-to-regexp pdfkit pg picocolors pinia pino playwright pluralize pm2 pnpm postcss postgres preact
prettier prisma prismjs prompt prompts prop-types pug puppeteer puppeteer-core qrcode qs query-string querystring ramda react react-dnd react-dom
react-hook-form react-i18next react-icons react-is react-markdown react-native react-query react-redux react-rnd react-router react-router-dom
react-scripts react-select react-toastify readable-stream recharts recoil redis redux redux-saga redux-thunk regenerator-runtime request
request-promise resolve restify rimraf rollup rxjs safe-buffer safer-buffer sanitize-html sass sass-loader selenium-webdriver semver sequelize
serve-static sharp shelljs shortid sinon slugify socket.io socket.io-client solid-js source-map source-map-js sqlite sqlite3 strip-ansi stripe
style-loader styled-components stylelint stylus superagent supertest supports-color svelte swiper tailwindcss tar telegraf terser three through
through2 tmp toml ts-jest ts-loader ts-node tslib tslint tsup tsx turbo twilio typeorm typescript typescript-eslint ua-parser-js uglify-js ulid
underscore undici uuid validator viem vite vitest vue vue-router vuex web3 webpack webpack-cli webpack-dev-server websocket which winston ws xlsx
xml2js xtend yaml yargs yargs-parser yarn yup zod zustand`

const pypi = `
accelerate aiobotocore aiofiles aiohttp aiosqlite alembic altair ansible anthropic anyio apache-airflow apscheduler argon2-cffi arrow asyncpg attrs
authlib awscli azure-core azure-identity azure-storage-blob babel backoff bandit bcrypt beautifulsoup4 black bleach bokeh boto boto3 botocore bottle
bs4 build cachetools catboost cattrs cchardet celery certifi cffi chardet charset-normalizer chromadb click colorama confluent-kafka coverage
cryptography cython dash dask dataclasses-json dataset datasets decorator defusedxml diffusers discord-py distlib django django-cors-headers
django-environ django-extensions django-filter django-filters django-redis django-storages djangorestframework dnspython docker docutils duckdb
elasticsearch email-validator eventlet fabric factory-boy faker falcon fastapi feedparser filelock flake8 flask flask-cors flask-login flask-migrate
flask-restful flask-sqlalchemy flask-wtf freezegun fsspec future futures gensim geopandas gevent gitpython google-api-core google-api-python-client
google-auth google-cloud-bigquery google-cloud-storage gradio greenlet grequests grpcio gunicorn h5py hatch hatchling hiredis html5lib httpcore
httplib2 httpx huggingface-hub humanize hypercorn hypothesis idna ijson imageio importlib-metadata invoke ipykernel ipython isort itsdangerous jax
jellyfish jinja2 jmespath joblib jsonschema jupyter jupyterlab kafka-python keras keyring kivy kombu kubernetes langchain langchain-community
langchain-core langchain-openai langgraph lightgbm litellm llama-index loguru lxml markdown markdown2 markupsafe marshmallow matplotlib mcp mkdocs
mlflow mock more-itertools moto motor msgpack mypy mysql-connector-python mysqlclient networkx nltk notebook nox numba numpy oauthlib onnx onnxruntime
openai opencv-python opencv-python-headless openpyxl opentelemetry-api opentelemetry-sdk orjson packaging pandas paramiko passlib peewee pendulum
pexpect pika pillow pip pipenv pipx platformdirs playwright plotly poetry polars pre-commit prettytable prometheus-client prompt-toolkit protobuf
psutil psycopg psycopg-binary psycopg2 psycopg2-binary pyaml pyarrow pyasn1 pyautogui pycodestyle pycparser pycryptodome pycryptodomex pydantic
pydantic-core pydantic-settings pyflakes pygame pygithub pygments pyinstaller pyjwt pylint pymongo pymssql pymupdf pymysql pynacl pyodbc pyopenssl
pyparsing pypdf pypdf2 pyperclip pyqt5 pyqt6 pyramid pyright pyserial pyside2 pyside6 pyspark pytest pytest-asyncio pytest-cov pytest-django
pytest-mock pytest-xdist python-dateutil python-docx python-dotenv python-jose python-multipart python-slugify python-telegram-bot pytorch-lightning
pytz pywin32 pyyaml pyzmq qrcode redis regex reportlab requests requests-oauthlib requests-toolbelt responses rich rsa ruamel-yaml ruff s3fs
s3transfer safetensors sanic scapy schedule scikit-image scikit-learn scipy scrapy scrypt seaborn selenium sentence-transformers sentencepiece
sentry-sdk setuptools setuptools-scm shapely simplejson simpy six slack-sdk soupsieve spacy sphinx sqlalchemy sqlmodel sqlparse starlette statsmodels
streamlit stripe structlog sympy tabulate tenacity tensorboard tensorboardx tensorflow termcolor tiktoken tokenizers toml tomli tomli-w tomlkit torch
torchaudio torchvision tornado tox tqdm transformers tweepy twilio twine twisted typer typing-extensions tzdata tzlocal ujson unidecode urllib3
uvicorn uvloop uwsgi virtualenv wandb watchdog web3 websocket-client websockets werkzeug wheel wrapt xarray xgboost xlrd xlsxwriter xmltodict yfinance
yt-dlp zipp`

const goModules = `
github.com/alecthomas/kong github.com/aws/aws-lambda-go github.com/aws/aws-sdk-go github.com/aws/aws-sdk-go-v2 github.com/Azure/azure-sdk-for-go
github.com/boltdb/bolt github.com/BurntSushi/toml github.com/casbin/casbin github.com/cenkalti/backoff github.com/cespare/xxhash
github.com/charmbracelet/bubbletea github.com/charmbracelet/lipgloss github.com/coreos/go-oidc github.com/davecgh/go-spew github.com/dgraph-io/badger
github.com/docker/docker github.com/elastic/go-elasticsearch github.com/ethereum/go-ethereum github.com/fatih/color github.com/fsnotify/fsnotify
github.com/getsentry/sentry-go github.com/gin-gonic/gin github.com/go-chi/chi github.com/go-git/go-git github.com/go-jose/go-jose
github.com/go-logr/logr github.com/go-playground/validator github.com/go-redis/redis github.com/go-resty/resty github.com/go-sql-driver/mysql
github.com/goccy/go-json github.com/gofiber/fiber github.com/gofrs/uuid github.com/gogo/protobuf github.com/golang-jwt/jwt
github.com/golang-migrate/migrate github.com/golang/mock github.com/golang/protobuf github.com/gomodule/redigo github.com/google/go-cmp
github.com/google/go-github github.com/google/uuid github.com/google/wire github.com/gorilla/mux github.com/gorilla/sessions
github.com/gorilla/websocket github.com/grpc-ecosystem/grpc-gateway github.com/hashicorp/consul github.com/hashicorp/go-multierror
github.com/hashicorp/golang-lru github.com/hashicorp/hcl github.com/hashicorp/vault github.com/IBM/sarama github.com/jackc/pgx github.com/jmoiron/sqlx
github.com/joho/godotenv github.com/json-iterator/go github.com/julienschmidt/httprouter github.com/klauspost/compress github.com/labstack/echo
github.com/lib/pq github.com/Masterminds/semver github.com/mattn/go-isatty github.com/mattn/go-sqlite3 github.com/miekg/dns
github.com/mitchellh/mapstructure github.com/nats-io/nats.go github.com/onsi/ginkgo github.com/onsi/gomega github.com/pelletier/go-toml
github.com/pkg/errors github.com/pressly/goose github.com/prometheus/client_golang github.com/PuerkitoBio/goquery github.com/rabbitmq/amqp091-go
github.com/redis/go-redis github.com/robfig/cron github.com/rs/cors github.com/rs/zerolog github.com/samber/lo github.com/segmentio/kafka-go
github.com/shopspring/decimal github.com/sirupsen/logrus github.com/spf13/afero github.com/spf13/cast github.com/spf13/cobra github.com/spf13/pflag
github.com/spf13/viper github.com/stretchr/testify github.com/tidwall/gjson github.com/urfave/cli github.com/valyala/fasthttp github.com/yuin/goldmark
go.etcd.io/bbolt go.mongodb.org/mongo-driver go.opentelemetry.io/otel go.uber.org/zap golang.org/x/crypto golang.org/x/net golang.org/x/oauth2
golang.org/x/sync golang.org/x/sys golang.org/x/text golang.org/x/tools google.golang.org/api google.golang.org/grpc google.golang.org/protobuf
gopkg.in/yaml.v2 gopkg.in/yaml.v3 gorm.io/gorm k8s.io/api k8s.io/apimachinery k8s.io/client-go modernc.org/sqlite sigs.k8s.io/yaml`

const maven = `
ch.qos.logback:logback-classic com.alibaba:fastjson com.fasterxml.jackson.core:jackson-annotations com.fasterxml.jackson.core:jackson-core
com.fasterxml.jackson.core:jackson-databind com.google.code.gson:gson com.google.guava:guava com.google.inject:guice com.google.protobuf:protobuf-java
com.h2database:h2 com.mysql:mysql-connector-j com.squareup.okhttp3:okhttp com.squareup.okhttp:okhttp com.squareup.retrofit2:retrofit
com.squareup.retrofit:retrofit com.zaxxer:HikariCP commons-codec:commons-codec commons-io:commons-io io.grpc:grpc-netty io.jsonwebtoken:jjwt-api
io.netty:netty-all io.projectreactor:reactor-core jakarta.servlet:jakarta.servlet-api javax.servlet:javax.servlet-api joda-time:joda-time junit:junit
mysql:mysql-connector-java org.apache.commons:commons-collections4 org.apache.commons:commons-compress org.apache.commons:commons-lang3
org.apache.commons:commons-text org.apache.httpcomponents.client5:httpclient5 org.apache.httpcomponents:httpclient org.apache.kafka:kafka-clients
org.apache.logging.log4j:log4j-api org.apache.logging.log4j:log4j-core org.apache.poi:poi-ooxml org.apache.tomcat.embed:tomcat-embed-core
org.assertj:assertj-core org.bouncycastle:bcprov-jdk18on org.eclipse.jetty:jetty-server org.flywaydb:flyway-core org.hibernate.orm:hibernate-core
org.hibernate:hibernate-core org.jetbrains.kotlin:kotlin-stdlib org.json:json org.jsoup:jsoup org.junit.jupiter:junit-jupiter
org.junit.jupiter:junit-jupiter-api org.mapstruct:mapstruct org.mockito:mockito-core org.mybatis:mybatis org.postgresql:postgresql
org.projectlombok:lombok org.slf4j:slf4j-api org.springframework.boot:spring-boot-starter org.springframework.boot:spring-boot-starter-data-jpa
org.springframework.boot:spring-boot-starter-test org.springframework.boot:spring-boot-starter-web org.springframework.security:spring-security-core
org.springframework:spring-context org.springframework:spring-core org.springframework:spring-web org.springframework:spring-webmvc org.testng:testng
org.yaml:snakeyaml redis.clients:jedis software.amazon.awssdk:s3`

const nuget = `
Autofac AutoFixture AutoMapper AWSSDK.Core AWSSDK.S3 Azure.Core Azure.Identity Azure.Storage.Blobs BCrypt.Net-Next BenchmarkDotNet Bogus
BouncyCastle.Cryptography Castle.Core ClosedXML Confluent.Kafka coverlet.collector CsvHelper Dapper Discord.Net EntityFramework EPPlus
FluentAssertions FluentValidation Google.Protobuf Grpc.Net.Client Hangfire HtmlAgilityPack Humanizer log4net MailKit MassTransit MediatR
Microsoft.AspNetCore.Authentication.JwtBearer Microsoft.Data.SqlClient Microsoft.EntityFrameworkCore Microsoft.EntityFrameworkCore.SqlServer
Microsoft.Extensions.Configuration Microsoft.Extensions.DependencyInjection Microsoft.Extensions.Hosting Microsoft.Extensions.Http
Microsoft.Extensions.Logging Microsoft.Identity.Client Microsoft.NET.Test.Sdk MimeKit MongoDB.Driver Moq MySql.Data MySqlConnector Nethereum.Web3
Newtonsoft.Json NLog NodaTime Npgsql Npgsql.EntityFrameworkCore.PostgreSQL NSubstitute NUnit OpenTelemetry Polly Quartz RabbitMQ.Client Refit
RestSharp Selenium.WebDriver Serilog Serilog.AspNetCore Serilog.Sinks.Console Serilog.Sinks.File SharpZipLib SixLabors.ImageSharp SkiaSharp
Spectre.Console StackExchange.Redis Stripe.net Swashbuckle.AspNetCore System.IdentityModel.Tokens.Jwt System.Text.Json xunit xunit.runner.visualstudio
YamlDotNet`

const packagist = `
aws/aws-sdk-php barryvdh/laravel-debugbar cakephp/cakephp composer/composer doctrine/dbal doctrine/orm dompdf/dompdf drupal/core erusev/parsedown
ezyang/htmlpurifier fakerphp/faker firebase/php-jwt friendsofphp/php-cs-fixer google/apiclient guzzlehttp/guzzle guzzlehttp/psr7 illuminate/support
intervention/image laravel/framework laravel/sanctum laravel/tinker lcobucci/jwt league/commonmark league/flysystem league/oauth2-client
livewire/livewire maatwebsite/excel mockery/mockery monolog/monolog mpdf/mpdf nesbot/carbon nikic/php-parser pestphp/pest phpmailer/phpmailer
phpoffice/phpspreadsheet phpseclib/phpseclib phpstan/phpstan phpunit/phpunit predis/predis psr/container psr/http-message psr/log ramsey/uuid
sentry/sentry slim/slim smarty/smarty spatie/laravel-permission squizlabs/php_codesniffer stripe/stripe-php symfony/console symfony/finder
symfony/framework-bundle symfony/http-foundation symfony/mailer symfony/process symfony/yaml tecnickcom/tcpdf twig/twig vimeo/psalm vlucas/phpdotenv
yiisoft/yii2`

const rubygems = `
actionmailer actionpack actionview activejob activemodel activerecord activesupport addressable aws-sdk aws-sdk-core aws-sdk-s3 bcrypt bootsnap
brakeman builder bundler byebug cancancan capistrano capybara carrierwave cocoapods colorize concurrent-ruby dalli debug delayed_job devise doorkeeper
dotenv dotenv-rails excon factory_bot factory_bot_rails faker faraday fastlane ffaker ffi grape graphql haml httparty i18n image_processing
importmap-rails jbuilder jekyll jquery-rails json jwt kaminari kramdown liquid listen loofah mail mini_magick minitest mongoid multi_json mysql2
nokogiri octokit oj omniauth pagy paperclip passenger pg pry puma pundit racc rack rack-attack rack-cors rack-test rails railties rainbow rake ransack
redcarpet redis resque rest-client rexml rspec rspec-core rspec-rails rubocop rubocop-rails rubyzip sass-rails sassc-rails selenium-webdriver
sentry-ruby sequel sidekiq simple_form simplecov sinatra slim spring sprockets sqlite3 stimulus-rails stripe thor turbo-rails typhoeus tzinfo unicorn
vcr webmock webpacker will_paginate zeitwerk`

const cargo = `
actix-web anyhow async-std async-trait axum base32 base64 bincode bindgen bitflags blake2 blake3 bytes cbindgen cc cfg-if chrono clap colored config
criterion crossbeam crossterm csv dashmap derive_more diesel dirs dotenv dotenvy env_logger eyre flate2 futures getrandom glob hashbrown hex http
hyper image indexmap indicatif itertools jsonwebtoken lazy_static libc log memchr mongodb nix nom num-traits once_cell openssl parking_lot proc-macro2
proptest prost pyo3 quote rand rand_core ratatui rayon redis regex reqwest ring rocket rusqlite rust_decimal rustls semver serde serde_derive
serde_json serde_yaml sha1 sha2 sha3 smallvec sqlx structopt strum syn tar tempfile thiserror time tokio tokio-util toml tonic tower tracing
tracing-subscriber url uuid walkdir warp wasm-bindgen web-sys winapi windows-sys zip`
