components:
  - id: sql-database
    title: SQL database
    when: The code queries a relational database, directly or through an ORM.
    keywords: [sql, database, postgres, postgresql, mysql, sqlite, orm, stored procedure, sqlalchemy, prisma, データベース]
    libraries: ["psycopg*", asyncpg, pymysql, mysqlclient, sqlalchemy, flask-sqlalchemy, django, pg, mysql, mysql2, sqlite3, better-sqlite3, knex, sequelize, typeorm, "@prisma/client", drizzle-orm, activerecord, gorm.io/gorm, jackc/pgx, lib/pq, jmoiron/sqlx, go-sql-driver/mysql, mattn/go-sqlite3, modernc.org/sqlite, spring-boot-starter-data-jpa, spring-boot-starter-jdbc, hibernate-core, "mybatis*", "doctrine/dbal", "doctrine/orm", dapper, "microsoft.entityframeworkcore*"]
    files: ["*.sql"]
    rules: [sql-injection]
  - id: document-database
    title: Document database
    when: The code queries MongoDB or a like store, or clients reach one directly.
    keywords: [mongo, mongodb, mongoose, nosql, dynamodb, firestore, firebase, couchdb, supabase]
    libraries: [mongodb, mongoose, pymongo, motor, mongoengine, mongoid, go.mongodb.org/mongo-driver, mongodb.driver, spring-boot-starter-data-mongodb, firebase, "@supabase/supabase-js"]
    files: [firestore.rules]
    rules: [nosql-injection]
  - id: search
    title: Search, filters and sorting
    when: Users supply search text, patterns, filters or a sort order.
    keywords: [search, filter, autocomplete, pagination, regex, regular expression, elasticsearch, sort by, sort order, sortable, order by, 検索]
    routes: [search, autocomplete, filter]
    libraries: [elasticsearch, "@elastic/elasticsearch", opensearch-py, elastic/go-elasticsearch, meilisearch, algoliasearch, ransack, django-filter]
    rules: [regex-injection]
  - id: file-upload
    title: File upload
    when: Users send files that the application keeps.
    keywords: [upload, attachment, avatar, multipart, profile picture, profile photo, import + csv, import + file, import + spreadsheet, アップロード]
    routes: [upload, avatar]
    libraries: [multer, formidable, busboy, express-fileupload, "@fastify/multipart", flask-uploads, carrierwave, shrine, paperclip, commons-fileupload]
  - id: file-download
    title: Serving and reading files
    when: A request decides which file is read or sent.
    keywords: [download, serve file, read file, static file, file path, file name, filename, file browser, ダウンロード]
    routes: [download, file, attachment]
    rules: [path-traversal]
  - id: archives
    title: Unpacking archives
    when: The code extracts zip, tar or compressed data that came from outside.
    keywords: [zip, unzip, tar, tarball, gzip, decompress, extract archive, unpack, restore backup, 解凍]
    routes: [zip, unzip]
    libraries: [adm-zip, unzipper, yauzl, extract-zip, decompress, tar, rubyzip, py7zr, mholt/archiver, commons-compress, zip4j, sharpziplib]
    rules: [zip-slip]
  - id: media-processing
    title: Image and media processing
    when: The server decodes, resizes or converts images, audio or video from users.
    keywords: [thumbnail, resize, crop, image processing, transcode, ffmpeg, imagemagick, exif, svg, avatar, photo, convert + video, convert + image, upload + image, upload + picture, import + image, import + picture, サムネイル, 画像]
    routes: [thumbnail, resize, transcode]
    libraries: [pillow, wand, opencv-python, sharp, jimp, gm, fluent-ffmpeg, mini-magick, image-processing, disintegration/imaging, intervention/image, sixlabors.imagesharp]
  - id: document-rendering
    title: PDFs and headless browsers
    when: The server renders HTML or a URL to a PDF or a screenshot.
    keywords: [pdf, screenshot, headless browser, headless chrome, puppeteer, wkhtmltopdf]
    routes: [pdf, screenshot]
    libraries: [puppeteer, weasyprint, pdfkit, xhtml2pdf, wicked-pdf, grover, dompdf/dompdf, mpdf/mpdf, "flying-saucer*"]
  - id: object-storage
    title: Cloud object storage
    when: Files live in a bucket, and the application hands out access to them.
    keywords: [s3, bucket, presigned, pre signed, signed url, blob storage, cloud storage, gcs, minio, バケット]
    routes: [presign, presigned]
    libraries: ["@aws-sdk/client-s3", "@google-cloud/storage", "@azure/storage-blob", google-cloud-storage, azure-storage-blob, django-storages, minio, aws-sdk-s3, aws/aws-sdk-go-v2/service/s3, minio/minio-go, awssdk.s3]
  - id: data-export
    title: Exports and reports
    when: Users take data out in bulk, as CSV, a spreadsheet or an archive.
    keywords: [export, spreadsheet, excel, xlsx, csv + download, csv + report, csv + generate, エクスポート]
    routes: [export, csv]
    libraries: [openpyxl, xlsxwriter, exceljs, xlsx, json2csv, csv-stringify, caxlsx, xuri/excelize, poi-ooxml, phpoffice/phpspreadsheet, csvhelper]
  - id: xml-parsing
    title: XML from outside
    when: The code parses XML, or a format built on it such as SOAP, RSS, SVG or DOCX.
    keywords: [xml, soap, rss, xpath, xslt, docx, sitemap]
    routes: [xml, soap]
    libraries: [lxml, defusedxml, zeep, libxmljs, libxmljs2, xml2js, "@xmldom/xmldom", fast-xml-parser, dom4j, jdom2]
    rules: [xxe, xpath-injection]
  - id: deserialization
    title: Deserializing and merging objects
    when: The code rebuilds objects from bytes, YAML or nested JSON that came from outside.
    keywords: [deserialize, deserialization, unserialize, unmarshal, pickle, yaml, deep merge, import settings, import config, デシリアライズ]
    libraries: [jsonpickle, dill, node-serialize, deepmerge, xstream, kryo, fastjson]
    rules: [unsafe-deserialization, prototype-pollution]
  - id: personal-data
    title: Personal and regulated data
    when: The feature keeps or passes on health, financial, identity or location data.
    keywords: [pii, personal data, gdpr, hipaa, medical, patient, health record, ssn, social security, passport number, date of birth, analytics, kyc, 個人情報]
    routes: [patient, kyc, gdpr]
    libraries: [mixpanel, "@segment/*", posthog, "posthog-*", "@amplitude/*"]
  - id: cryptography
    title: Encryption and signing
    when: The code encrypts, signs or hashes data itself.
    keywords: [encrypt, encryption, decrypt, cipher, aes, rsa, hmac, cryptography, digital signature, key rotation, 暗号]
    libraries: [cryptography, pycryptodome, pycrypto, pynacl, crypto-js, node-forge, tweetnacl, "bcprov*", phpseclib/phpseclib]
    rules: [weak-cipher, weak-hash, weak-random, hard-coded-key]
  - id: logging
    title: Logs and error reports
    when: The code writes request data to logs, traces or an error tracker.
    keywords: [logging, logger, audit log, audit trail, access log, telemetry, distributed tracing, sentry, error report, add log, write log, log + failed, log + request, log + event, 監査ログ, ログ出力]
    libraries: [winston, pino, morgan, structlog, loguru, sentry-sdk, "@sentry/*", sirupsen/logrus, go.uber.org/zap, log4j-core, monolog/monolog, "serilog*"]

threats:
  - id: sql-from-input
    title: Input becomes part of a SQL statement
    components: [sql-database, search]
    severity: high
    stride: [tampering, information-disclosure]
    cwe: [CWE-89]
    owasp: [A05:2025]
    rules: [sql-injection]
    attack: A value is formatted into a query or an ORM's raw fragment, now or after being stored, and a quote in it reads or changes any table.
    countermeasures: [bind-parameters, least-database-rights]
  - id: column-from-input
    title: The request names a column
    components: [sql-database, search]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-89]
    rules: [sql-injection]
    attack: A sort or filter field cannot be bound, so it is joined in. Even when quoted, filtering by `reset_token` reveals it a character at a time.
    countermeasures: [map-field-names]
  - id: database-superuser
    title: The application connects as the database's owner
    components: [sql-database, document-database]
    severity: medium
    stride: [elevation-of-privilege]
    cwe: [CWE-250]
    attack: Any injection can then drop tables, read other schemas, or use the server's file and program features.
    countermeasures: [least-database-rights]
  - id: operator-injection
    title: A value turns into a query operator
    components: [document-database]
    severity: high
    stride: [spoofing, information-disclosure]
    cwe: [CWE-943]
    owasp: [A05:2025]
    rules: [nosql-injection]
    attack: An object with `$ne` or `$regex` is sent in place of a token or password, and matches without knowing it.
    countermeasures: [scalar-query-values]
  - id: open-client-rules
    title: Clients read the database directly
    components: [document-database]
    severity: high
    stride: [information-disclosure, tampering]
    cwe: [CWE-862]
    owasp: [A01:2025]
    attack: With Firebase or Supabase the public key is in the page, and a table with no rule, or one for any signed-in user, is open to all.
    countermeasures: [row-rules]
  - id: search-syntax-injection
    title: Search text is read as query syntax
    components: [search]
    severity: medium
    stride: [information-disclosure]
    cwe: [CWE-943]
    attack: Text given to a query-string parser names hidden fields, or closes a bracket and adds `OR` to escape the access filter.
    countermeasures: [structured-search]
  - id: runaway-pattern
    title: A pattern takes minutes to match
    components: [search]
    severity: medium
    stride: [denial-of-service]
    cwe: [CWE-1333]
    rules: [regex-injection]
    attack: The user's text is compiled as a regular expression, and one such as `(a+)+$` holds a core or the whole event loop.
    countermeasures: [literal-patterns]
  - id: executable-upload
    title: An uploaded file is run by the server
    components: [file-upload]
    severity: critical
    stride: [elevation-of-privilege]
    cwe: [CWE-434]
    attack: A script is saved under the web root or a template folder with its own ending, and a request for it runs it.
    countermeasures: [store-under-own-names, check-file-type]
  - id: upload-path-escape
    title: A file's name chooses where it is written
    components: [file-upload]
    severity: high
    stride: [tampering]
    cwe: [CWE-22]
    rules: [path-traversal]
    attack: A name with `../`, an absolute one, or simply another user's, overwrites code, settings or their file.
    countermeasures: [store-under-own-names]
  - id: active-upload
    title: An uploaded page runs on your origin
    components: [file-upload, file-download, media-processing]
    severity: high
    stride: [tampering, elevation-of-privilege]
    cwe: [CWE-79]
    attack: An SVG or HTML file is served inline with the type that its sender claimed, and its script runs in the viewer's session.
    countermeasures: [serve-files-inert, check-file-type]
  - id: storage-exhaustion
    title: Uploads fill memory or disk
    components: [file-upload]
    severity: medium
    stride: [denial-of-service]
    cwe: [CWE-770]
    attack: The file is read whole before its size is checked, or one user can send files without end.
    countermeasures: [upload-quotas]
  - id: read-path-escape
    title: A path leaves its folder
    components: [file-download]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-22]
    owasp: [A01:2025]
    rules: [path-traversal]
    attack: "`../../.env`, an absolute path or a link is joined to the base folder, and the server sends its own secrets."
    countermeasures: [confine-paths]
  - id: served-project-files
    title: The static folder holds more than assets
    components: [file-download, deployment]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-552]
    owasp: [A02:2025]
    attack: The project's root is served, so `.git`, `.env` and backups can be fetched by name.
    countermeasures: [serve-one-folder]
  - id: archive-path-escape
    title: An archive entry is written outside the target
    components: [archives]
    severity: high
    stride: [tampering]
    cwe: [CWE-22]
    rules: [zip-slip]
    attack: An entry named `../../app/main.py` replaces the application's code as the archive is unpacked.
    countermeasures: [extract-plain-files]
  - id: archive-link
    title: An archive plants a link
    components: [archives]
    severity: high
    stride: [information-disclosure, tampering]
    cwe: [CWE-59]
    attack: Every name is harmless, but one entry is a link to `/etc`, and later entries or reads go through it.
    countermeasures: [extract-plain-files]
  - id: decompression-bomb
    title: A small file expands to gigabytes
    components: [archives, media-processing]
    severity: medium
    stride: [denial-of-service]
    cwe: [CWE-409]
    attack: A few kilobytes of zip, or an image that declares 60,000 pixels a side, exhaust memory or disk when decoded.
    countermeasures: [bound-expansion]
  - id: converter-reads-files
    title: A converter follows references in the file
    components: [media-processing]
    severity: high
    stride: [information-disclosure, elevation-of-privilege]
    cwe: [CWE-73, CWE-918]
    attack: A playlist, SVG or PostScript file is given a picture's name, and the tool detects its real format and pulls local files or URLs into the output.
    countermeasures: [check-file-type, isolate-converters]
  - id: photo-metadata
    title: A photo tells where it was taken
    components: [media-processing]
    severity: low
    stride: [information-disclosure]
    cwe: [CWE-212]
    attack: The original is published with its EXIF data, which holds the coordinates of the user's home.
    countermeasures: [strip-metadata]
  - id: renderer-fetches-inside
    title: The renderer loads internal pages and files
    components: [document-rendering]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-918]
    rules: [ssrf]
    attack: A field holds a frame or image with a `file:` or internal address, and its content comes back inside the PDF.
    countermeasures: [escape-for-context, isolate-converters]
  - id: public-bucket
    title: Private files are in a public bucket
    components: [object-storage]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-732]
    owasp: [A02:2025]
    attack: The bucket was opened so that avatars would load, and anyone can now list it or guess the key of an invoice.
    countermeasures: [private-buckets]
  - id: signed-url-for-any-key
    title: The server signs whichever key it is asked to
    components: [object-storage]
    severity: high
    stride: [information-disclosure, tampering]
    cwe: [CWE-639]
    owasp: [A01:2025]
    attack: The client supplies the object's key, and gets a long-lived URL that reads or overwrites another user's file.
    countermeasures: [narrow-signed-urls]
  - id: spreadsheet-formula
    title: An exported cell runs as a formula
    components: [data-export]
    severity: medium
    stride: [tampering, information-disclosure]
    cwe: [CWE-1236]
    attack: A name that starts with `=` becomes a formula in an administrator's spreadsheet, and sends the neighbouring cells to a URL.
    countermeasures: [neutralize-formulas]
  - id: export-left-behind
    title: A finished export is open to anyone
    components: [data-export]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-552]
    attack: The file is written to a public path with a guessable name, and stays there after the user's access has ended.
    countermeasures: [query-by-owner, delete-on-schedule]
  - id: external-entity
    title: A document pulls in local files
    components: [xml-parsing, saml]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-611]
    rules: [xxe]
    attack: An entity in the document's DTD names a file or internal URL, and the parser puts its content in the result or an error.
    countermeasures: [refuse-dtds]
  - id: entity-expansion
    title: Nested entities exhaust memory
    components: [xml-parsing]
    severity: medium
    stride: [denial-of-service]
    cwe: [CWE-776]
    attack: Ten entities, each repeating the one before ten times, turn a kilobyte into gigabytes.
    countermeasures: [refuse-dtds]
  - id: xpath-from-input
    title: Input rewrites an XPath query
    components: [xml-parsing]
    severity: medium
    stride: [information-disclosure]
    cwe: [CWE-643]
    rules: [xpath-injection]
    attack: A quote in the value ends the predicate, and the rest selects any node of the document.
    countermeasures: [xpath-variables]
  - id: object-deserialization
    title: The data chooses which classes are built
    components: [deserialization, background-jobs]
    severity: critical
    stride: [elevation-of-privilege]
    cwe: [CWE-502]
    owasp: [A08:2025]
    rules: [unsafe-deserialization]
    attack: Pickle, Java or PHP serialization, full YAML or JSON with type names builds objects whose construction runs a command.
    countermeasures: [data-only-formats]
  - id: prototype-pollution
    title: A merged key changes every object
    components: [deserialization]
    severity: high
    stride: [tampering, elevation-of-privilege]
    cwe: [CWE-1321]
    rules: [prototype-pollution]
    attack: In JavaScript, a recursive merge follows `__proto__` or `constructor`, and every object in the process gains `isAdmin`.
    countermeasures: [safe-merge]
  - id: sensitive-fields-in-clear
    title: A copy of the database gives everything away
    components: [personal-data]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-312]
    owasp: [A04:2025]
    attack: Identity numbers and diagnoses are plain columns, readable in every backup, replica and staging copy.
    countermeasures: [encrypt-sensitive-fields]
  - id: data-to-third-parties
    title: Personal data flows to analytics
    components: [personal-data]
    severity: medium
    stride: [information-disclosure]
    cwe: [CWE-359]
    attack: Event properties, page addresses or session replays carry personal details to a vendor whose staff and breaches you do not control.
    countermeasures: [list-shared-fields]
  - id: incomplete-deletion
    title: Deleted data lives on
    components: [personal-data, account-management]
    severity: medium
    stride: [information-disclosure]
    cwe: [CWE-459]
    attack: The row is flagged as deleted, but its files, search entries and embeddings are still served.
    countermeasures: [delete-on-schedule]
  - id: malleable-encryption
    title: Ciphertext can be read or altered without the key
    components: [cryptography]
    severity: high
    stride: [information-disclosure, tampering]
    cwe: [CWE-327]
    owasp: [A04:2025]
    rules: [weak-cipher]
    attack: ECB shows repeated blocks, and CBC without authentication lets the attacker flip bits or decrypt through padding errors.
    countermeasures: [authenticated-encryption]
  - id: nonce-reuse
    title: A nonce is used twice
    components: [cryptography]
    severity: high
    stride: [information-disclosure, tampering]
    cwe: [CWE-323]
    attack: With a fixed nonce in GCM or CTR, two messages reveal each other, and GCM's tags can be forged.
    countermeasures: [authenticated-encryption]
  - id: homemade-signature
    title: A plain hash stands in for a signature
    components: [cryptography]
    severity: medium
    stride: [tampering, spoofing]
    cwe: [CWE-328]
    rules: [weak-hash]
    attack: A hash of the secret and the message can be extended without the secret, and MD5 or SHA-1 lets two messages share one signature.
    countermeasures: [hmac-and-compare]
  - id: timing-comparison
    title: A comparison leaks how much matched
    components: [cryptography, webhook-receiver]
    severity: low
    stride: [information-disclosure, spoofing]
    cwe: [CWE-208]
    attack: Ordinary equality stops at the first wrong byte, so many timed tries can recover a signature.
    countermeasures: [hmac-and-compare]
  - id: secrets-in-logs
    title: Logs hold credentials
    components: [logging, secrets-management]
    severity: medium
    stride: [information-disclosure]
    cwe: [CWE-532]
    owasp: [A09:2025]
    attack: Whole requests, headers or settings are logged, so everyone with the log viewer has users' passwords and tokens.
    countermeasures: [structured-logs]
  - id: forged-log-entry
    title: Input writes its own log lines
    components: [logging]
    severity: low
    stride: [repudiation, tampering]
    cwe: [CWE-117]
    owasp: [A09:2025]
    attack: A line break in a user name adds an entry that blames someone else, or an escape code rewrites the reader's terminal.
    countermeasures: [structured-logs]

countermeasures:
  - id: bind-parameters
    title: Bind every value
    effort: low
    asvs: [1.2.4]
    how: Keep the statement constant and pass values as parameters, one placeholder for each item of an `IN` list. That holds for values read from your own tables too.
  - id: map-field-names
    title: Map field names through a fixed table
    effort: low
    asvs: [1.2.4, 8.2.3]
    how: Look the requested field and direction up in a constant map of those that the caller may see, and refuse the rest. Never spread the query string into a filter.
  - id: least-database-rights
    title: Connect with the least rights
    effort: medium
    asvs: [13.2.2]
    how: Give the application a role that can only read and write its own tables, and run migrations under another.
  - id: scalar-query-values
    title: Force query values to be scalars
    effort: low
    asvs: [1.2.4, 15.3.5]
    how: Check that each value is a string or number, or wrap it in `$eq`. Never pass a request's object as a filter or update, and do not use `$where`.
  - id: row-rules
    title: Write a rule for every table that clients reach
    effort: medium
    asvs: [8.2.2, 8.3.1]
    how: Turn row security on with no default access, compare the row's owner with the caller for reads and for writes, and test with the public key alone.
  - id: structured-search
    title: Build search queries as data
    effort: low
    asvs: [1.2.4, 8.2.2]
    how: Put the text in a plain match on named fields, and add the access filter as a separate clause that the text cannot touch.
  - id: literal-patterns
    title: Match user text literally
    effort: low
    asvs: [1.2.9, 1.3.12]
    how: Escape the text before it enters a pattern. If users need real patterns, use a linear-time engine such as RE2 and cap their length.
  - id: store-under-own-names
    title: Store uploads under names that you make
    effort: low
    asvs: [5.3.1, 5.3.2]
    how: Save to a random name in a bucket or a folder outside the web root, and keep the sender's file name only as a label in the database.
  - id: check-file-type
    title: Accept only the types that you need
    effort: low
    asvs: [5.2.2]
    how: Require both the ending and the content to match a short list, ignore the declared type, and tell the decoder which format to expect.
  - id: serve-files-inert
    title: Serve users' files so that they cannot run
    effort: medium
    asvs: [3.2.1, 3.4.4, 1.3.4]
    how: Use a separate domain without cookies, or send them as attachments with `nosniff` and a `sandbox` policy. Convert SVG to a bitmap.
  - id: upload-quotas
    title: Cap each upload and each user's total
    effort: low
    asvs: [5.2.1, 5.2.4]
    how: Stream to storage through a reader that stops at the limit, cap the number of parts, and remove partial files.
  - id: confine-paths
    title: Confine paths to one folder
    effort: low
    asvs: [5.3.2]
    how: Look files up by id, or open them through a confined call such as `os.Root` or `send_from_directory`. Otherwise resolve links first, and compare whole path elements with the base.
  - id: serve-one-folder
    title: Serve a folder that holds only assets
    effort: low
    asvs: [13.4.1, 13.4.3, 13.4.7]
    how: Point the static handler at the build's output, refuse names that start with a dot, and turn listings off.
  - id: extract-plain-files
    title: Extract only plain files, inside a fresh folder
    effort: low
    asvs: [5.3.3, 5.2.5]
    how: Refuse links, devices and any entry whose resolved path leaves the folder. Use a confined extractor, such as Python's `data` filter for tar.
  - id: bound-expansion
    title: Bound what a file may expand to
    effort: low
    asvs: [5.2.3, 5.2.6]
    how: Count entries and the bytes really written, since headers lie, and stop at a limit. Read an image's dimensions before decoding it.
  - id: isolate-converters
    title: Run converters and renderers in isolation
    effort: high
    asvs: [15.2.5, 13.2.4]
    how: Use a separate container with no network, no secrets and limits on time and memory. Turn off scripts, local file access and formats that you do not need.
  - id: strip-metadata
    title: Strip metadata from published media
    effort: low
    asvs: [14.2.8]
    how: Apply the orientation, encode the image again without its metadata, and serve only that copy.
  - id: private-buckets
    title: Keep buckets private
    effort: low
    asvs: [8.2.2, 13.2.2]
    how: Block public access for the account, put public assets in a bucket of their own, and limit the application's role to its prefix.
  - id: narrow-signed-urls
    title: Sign one key, for minutes
    effort: low
    asvs: [8.2.2, 5.3.2, 5.2.1]
    how: Take the key from a record that the caller may access. For uploads, make the key yourself and sign the content type and a size limit.
  - id: neutralize-formulas
    title: Write exported cells as text
    effort: low
    asvs: [1.2.10]
    how: Use a CSV library, and put an apostrophe before text that starts with `=`, `+`, `-`, `@`, a tab or a carriage return. In XLSX, set the cell's type to string.
  - id: delete-on-schedule
    title: Delete every copy, on a schedule
    effort: medium
    asvs: [14.2.7]
    how: List where the data is copied to, give each place an expiry, and have one tested job clear them all when a record is deleted.
  - id: refuse-dtds
    title: Refuse DTDs
    effort: low
    asvs: [1.5.1]
    how: Make parsers in one function that disallows a doctype, external entities and XInclude. In Python, use `defusedxml`.
  - id: xpath-variables
    title: Pass XPath values as variables
    effort: low
    asvs: [1.2.7]
    how: Compile a constant expression with `$name` in it and bind the value, or select the nodes and compare in code.
  - id: data-only-formats
    title: Use formats that hold only data
    effort: medium
    asvs: [1.5.2]
    how: Decode JSON or Protocol Buffers into a type that you name, with polymorphic typing off. Load YAML with the safe loader.
  - id: safe-merge
    title: Keep outside keys off plain objects
    effort: low
    asvs: [15.3.6]
    how: Use a `Map` or an object with no prototype, or copy only a schema's keys. In any recursive merge, skip `__proto__`, `constructor` and `prototype`.
  - id: encrypt-sensitive-fields
    title: Encrypt the most sensitive fields
    effort: high
    asvs: [14.1.1, 14.2.4, 13.3.1]
    how: Do not keep what the feature does not need. Encrypt the rest in the application with a key from a key service, and use made-up data outside production.
  - id: list-shared-fields
    title: List what each vendor may receive
    effort: medium
    asvs: [14.2.3]
    how: Send events through one function with a list of permitted properties, use an opaque user id, and mask inputs in replays.
  - id: authenticated-encryption
    title: Use authenticated encryption with fresh nonces
    effort: low
    asvs: [11.2.1, 11.3.2, 11.3.3, 11.3.4]
    how: Use libsodium, Tink or AES-GCM with a new random nonce for each message. Store a key id beside the ciphertext so that keys can be rotated.
  - id: hmac-and-compare
    title: Use HMAC, and compare in constant time
    effort: low
    asvs: [11.4.1, 11.2.4]
    how: Sign an unambiguous encoding with HMAC-SHA-256, and check it with `hmac.compare_digest`, `timingSafeEqual` or `hmac.Equal`.
  - id: structured-logs
    title: Log named fields through an encoder
    effort: low
    asvs: [16.2.5, 16.4.1]
    how: Write JSON with chosen fields, never whole requests or settings. Redact authorization headers, cookies and passwords in the logger and the error tracker.
