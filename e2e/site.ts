// Serves dist/ under a sub-path, as a course server would, for as long as the tests run.
// The lecturer's copy is at `lecturer/`, below that.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

const PATH = "/course/gridstep/";

export default async function serve(): Promise<() => void> {
  const sites = Object.entries({ [`${PATH}lecturer/`]: sirv("dist-lecturer"), [PATH]: sirv("dist") });
  const server = createServer((request, response) => {
    const [path, files] = sites.find(([path]) => request.url?.startsWith(path)) ?? [];
    if (path && files) {
      request.url = request.url?.slice(path.length - 1);
      files(request, response);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  process.env.GRIDSTEP_SITE = `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`;
  return () => server.close().closeAllConnections();
}
