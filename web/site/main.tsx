import "#page/theme.css";
import "#page/player.css";
import "./site.css";

import { render } from "preact";

import { App } from "./app.js";

render(<App />, document.getElementById("site") as HTMLElement);
