import { render } from "preact";
import { Footer, Header } from "./parts/frame";
import { Status } from "./parts/status";
import { restoreCorrections } from "./state/corrections";
import { openFile } from "./state/file";
import { chooseUsualModel, openGrammar } from "./state/grammar";
import { show, tab } from "./state/page";
import { useStore } from "./state/store";
import { CorrectView } from "./views/correct";
import { FileView } from "./views/file";
import { ParseView } from "./views/parse";
import { TableView } from "./views/table";

/** The first two views stay while hidden, to keep what was typed into them. */
function Workbench() {
  const current = useStore(tab);
  return (
    <>
      <Header />
      <main>
        <div class="view" hidden={current !== "parse"}>
          <ParseView />
        </div>
        <div class="view" hidden={current !== "file"}>
          <FileView />
        </div>
        {current === "table" && <TableView />}
        {current === "correct" && <CorrectView />}
      </main>
      <Footer />
      <Status />
    </>
  );
}

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  if (file.name.endsWith(".grammar")) return void openGrammar(file);
  if (tab.value === "parse") show("file");
  void openFile(file);
});

restoreCorrections();
void chooseUsualModel();
render(<Workbench />, document.body);
