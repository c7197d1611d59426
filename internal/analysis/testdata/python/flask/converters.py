from flask import Flask, send_file

app = Flask(__name__)


@app.get("/receipts/<int:number>")
def receipt(number):  # route GET /receipts/<int:number>
    return send_file(f"/srv/receipts/{number}.pdf")
