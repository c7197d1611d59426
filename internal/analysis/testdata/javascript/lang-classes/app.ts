import { exec } from "child_process";
import express, { Request, Response } from "express";

interface Runner {
  run(command: string): void;
}

class Shell implements Runner {
  run(command: string) {
    exec(command); // want command-injection
  }
}

class Page {
  constructor(protected title: string, public footer = "shop") {}

  get heading() {
    return `<h1>${this.title}</h1>`;
  }
}

class Article extends Page {
  constructor(title: string) {
    super(title);
  }
}

interface SignedRequest extends Request {
  account: string;
}

class Jobs {
  constructor(private runner: Runner) {}

  start = (signed: SignedRequest, reply: Response) => {
    this.runner.run(signed.body.command);
    exec("id " + signed.account);
  };
}

function Note(text) {
  this.text = text;
}
Note.prototype.render = function () {
  return "<p>" + this.text + "</p>";
};

const app = express();
app.post("/jobs", new Jobs(new Shell()).start);
app.get("/page", (req, res) => {
  const article = new Article(req.query.title as string);
  res.send(article.heading); // want xss
  res.send(article.footer);
  res.send(new Article("About").heading);
  res.send(new Note(req.query.text).render()); // want xss
});
