// simcord's script imports this one, so these calls are made before its page opens.

import { introduce } from "./introduction.js";
import { followReplies } from "./scrolling.js";
import { showTrouble } from "./trouble.js";
import { runTypedCommands } from "./typing.js";

introduce();
runTypedCommands();
showTrouble();
followReplies();
