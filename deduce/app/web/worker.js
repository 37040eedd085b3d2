// Runs the package on Pyodide. The first message says where they are; the rest are requests.
const BOOT = `
import pathlib, pickle, sys
sys.path.insert(0, "/engine")
from deduce.app.service import answer
from deduce.batch import collect_seldom
collect_seldom()
if fault := pickle.loads(pathlib.Path("/engine/plugins.pickle").read_bytes()).fault:
    raise fault
answer
`;

self.onmessage = async ({ data: [indexURL, engineURL] }) => {
  try {
    const archive = fetch(engineURL).then((response) => response.arrayBuffer());
    const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
    const pyodide = await loadPyodide({ indexURL });
    pyodide.unpackArchive(await archive, "zip", { extractDir: "/engine" });
    const answer = pyodide.runPython(BOOT);
    const tell = (/** @type {string} */ line) => self.postMessage(line);
    self.onmessage = ({ data }) => tell(answer(data, tell));
    tell("loaded");
  } catch (error) {
    console.error(error);
    self.postMessage("failed");
  }
};
