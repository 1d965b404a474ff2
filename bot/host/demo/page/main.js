// simcord's script imports this one, so these calls are made before its page opens.

import { introduce } from "./introduction.js";
import { rememberTheVisitor } from "./memory.js";
import { followReplies } from "./scrolling.js";
import { showTrouble } from "./trouble.js";
import { sendWholeCommandsOnEnter, showMistakes, takeOptionsTypedAfterAPick } from "./typing.js";

introduce();
rememberTheVisitor();
sendWholeCommandsOnEnter();
takeOptionsTypedAfterAPick();
showMistakes();
showTrouble();
followReplies();
