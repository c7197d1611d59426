import * as cp from "child_process";

export function list(folder: string) {
  cp.exec("ls " + folder); // want command-injection
}

export default function (command: string) {
  cp.exec(command); // want command-injection
}
