BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0005');
CREATE TABLE boards (
	crew_id TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT NOT NULL, 
	revision INTEGER NOT NULL, 
	CONSTRAINT pk_boards PRIMARY KEY (crew_id), 
	CONSTRAINT fk_boards_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE
);
INSERT INTO "boards" VALUES('177d539b25026e0b',1588182760067956772,1588182764371312730,14);
CREATE TABLE crews (
	id TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	role_id BIGINT, 
	retired BOOLEAN NOT NULL, 
	debt INTEGER NOT NULL, 
	outlaw INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	undo_at INTEGER, 
	redo_at INTEGER, 
	debt_checked_at DOUBLE, 
	outlaw_checked_at DOUBLE, 
	played_by TEXT NOT NULL, 
	document TEXT NOT NULL, parent_id BIGINT, letters TEXT DEFAULT '{}' NOT NULL, imported_entries INTEGER DEFAULT '0' NOT NULL, imported_bytes BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_crews PRIMARY KEY (id), 
	CONSTRAINT ck_crews_debt CHECK (debt BETWEEN 0 AND 20), 
	CONSTRAINT ck_crews_outlaw CHECK (outlaw BETWEEN 0 AND 20), 
	CONSTRAINT uq_crews_guild_id_name_key UNIQUE (guild_id, name_key)
);
INSERT INTO "crews" VALUES('177d539b25026e0b',1588182755638771718,'Tin Widow','tinwidow',1588182760067956772,NULL,0,15,8,15,13,15,1.79872267768963050842e+09,1.79872267802818131447e+09,'{"6e4cdb99156719c9": "b3d4d03c2958e3b7", "61cec93e20c49375": "6a1557585e5d8740"}','{"format":3,"crew":{"name":"Tin Widow","debt":15,"outlaw":8,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"6e4cdb99156719c9","name":"Ada","stress":3,"min_stress":2,"credits":7000,"vouchers":0,"away":false},{"shelf":"characters","id":"61cec93e20c49375","name":"Brann","stress":2,"min_stress":2,"credits":7000,"vouchers":0,"away":false}],"contractors":[{"shelf":"contractors","id":"1c78368548eff808","name":"Pike","salary":1500,"loyalty":35}],"jobs":[],"fines":[{"shelf":"fines","id":"e2f23259a2106ea8","amount":3500,"pay_now":true}],"rewards":[],"matters":[{"shelf":"matters","id":"5d52c12261b77d26","kind":"replacements","amount":0,"contractors":[],"gear":["armor","items"]}],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',NULL,'{"lockdown": 1, "wear_and_tear": 1, "out_of_warranty": 1, "fine": 1}',0,0);
CREATE TABLE ledger (
	crew_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	interaction_id BIGINT, 
	person_id TEXT, 
	document TEXT NOT NULL, 
	origin INTEGER, 
	below INTEGER, 
	"before" TEXT, undone BOOLEAN DEFAULT 0 NOT NULL, once TEXT, 
	CONSTRAINT pk_ledger PRIMARY KEY (crew_id, number), 
	CONSTRAINT fk_ledger_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE, 
	CONSTRAINT uq_ledger_interaction_id UNIQUE (interaction_id)
);
INSERT INTO "ledger" VALUES('177d539b25026e0b',1,1588182760072151078,'b4a148548c9d9867','{"format":3,"log":[{"action":{"key":"register","arguments":{}},"by":"warden","at":"2026-12-31T13:11:17Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":8,"events":[{"type":"seated","person":"6c6baa4766205b63","seat":"warden"}],"imported":false}]}',NULL,NULL,NULL,0,NULL);
INSERT INTO "ledger" VALUES('177d539b25026e0b',2,1588182760139259945,'6c6baa4766205b63','{"format":3,"log":[{"action":{"key":"add_players","arguments":{}},"by":"warden","at":"2026-12-31T13:11:17Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":8,"events":[{"type":"seated","person":"b3d4d03c2958e3b7","seat":"player"}],"imported":false}]}',NULL,NULL,NULL,0,NULL);
INSERT INTO "ledger" VALUES('177d539b25026e0b',3,1588182760177008684,'6c6baa4766205b63','{"format":3,"log":[{"action":{"key":"add_character","arguments":{"claim":true,"credits":2000,"name":"Ada"}},"by":"warden","at":"2026-12-31T13:11:17Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":8,"events":[{"type":"added","thing":{"shelf":"characters","id":"6e4cdb99156719c9","name":"Ada","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false}},{"type":"seated","person":"b3d4d03c2958e3b7","seat":"player","character":"Ada"}],"imported":false}]}',3,NULL,'{"format":3,"crew":{"name":"Tin Widow","debt":17,"outlaw":8,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,NULL);
INSERT INTO "ledger" VALUES('177d539b25026e0b',4,1588182760206368815,'6c6baa4766205b63','{"format":3,"log":[{"action":{"key":"add_character","arguments":{"claim":true,"credits":2000,"name":"Brann"}},"by":"warden","at":"2026-12-31T13:11:17Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":8,"events":[{"type":"added","thing":{"shelf":"characters","id":"61cec93e20c49375","name":"Brann","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false}},{"type":"seated","person":"6a1557585e5d8740","seat":"player","character":"Brann"}],"imported":false}]}',4,3,'{"format":3,"crew":{"name":"Tin Widow","debt":17,"outlaw":8,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"6e4cdb99156719c9","name":"Ada","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,NULL);
INSERT INTO "ledger" VALUES('177d539b25026e0b',5,1588182760235728946,'6c6baa4766205b63','{"format":3,"log":[{"action":{"key":"hire","arguments":{"from_sheets":false,"name":"Pike","salary":1500,"loyalty":35,"bonus":0}},"by":"warden","at":"2026-12-31T13:11:17Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":8,"events":[{"type":"remarked","remark":"on_the_tab"},{"type":"added","thing":{"shelf":"contractors","id":"1c78368548eff808","name":"Pike","salary":1500,"loyalty":35}}],"imported":false}]}',5,4,'{"format":3,"crew":{"name":"Tin Widow","debt":17,"outlaw":8,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"6e4cdb99156719c9","name":"Ada","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false},{"shelf":"characters","id":"61cec93e20c49375","name":"Brann","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,NULL);
INSERT INTO "ledger" VALUES('177d539b25026e0b',6,1588182760265089077,'6c6baa4766205b63','{"format":3,"log":[{"action":{"key":"check","arguments":{"track":"debt","again":false}},"by":"warden","at":"2026-12-31T13:11:17Z","dice":[7],"sides":[20],"entered":1,"debt":17,"outlaw":8,"events":[{"type":"checked","track":"debt","score":17,"faces":[7],"kept":7},{"type":"drawn","track":"debt","name":"Lockdown","text":"For your convenience, everything you need is now located in this system.","effect":"lockdown","signed":"Halcyon"},{"type":"changed","id":"6e4cdb99156719c9","subject":"Ada","field":"stress","before":2,"after":3},{"type":"changed","id":"6e4cdb99156719c9","subject":"Ada","field":"min_stress","before":2,"after":3},{"type":"changed","id":"61cec93e20c49375","subject":"Brann","field":"stress","before":2,"after":3},{"type":"changed","id":"61cec93e20c49375","subject":"Brann","field":"min_stress","before":2,"after":3},{"type":"added","thing":{"shelf":"conditions","id":"0fc2b285b50d3060","kind":"lockdown"}}],"imported":false}]}',6,5,'{"format":3,"crew":{"name":"Tin Widow","debt":17,"outlaw":8,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"6e4cdb99156719c9","name":"Ada","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false},{"shelf":"characters","id":"61cec93e20c49375","name":"Brann","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false}],"contractors":[{"shelf":"contractors","id":"1c78368548eff808","name":"Pike","salary":1500,"loyalty":35}],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',1,NULL);
INSERT INTO "ledger" VALUES('177d539b25026e0b',7,1588182762815225915,'6c6baa4766205b63','{"format":3,"log":[{"action":{"key":"add_job","arguments":{"title":"Tow the hulk","worth":2}},"by":"warden","at":"2026-12-31T13:11:17Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":8,"events":[{"type":"reminded","condition":"lockdown"},{"type":"added","thing":{"shelf":"jobs","id":"95e2b42f54bd3a9e","title":"Tow the hulk","worth":2,"for_creditor":false}}],"imported":false}]}',7,6,'{"format":3,"crew":{"name":"Tin Widow","debt":17,"outlaw":8,"creditor":"Halcyon","purse":0,"conditions":[{"shelf":"conditions","id":"0fc2b285b50d3060","kind":"lockdown"}],"characters":[{"shelf":"characters","id":"6e4cdb99156719c9","name":"Ada","stress":3,"min_stress":3,"credits":2000,"vouchers":0,"away":false},{"shelf":"characters","id":"61cec93e20c49375","name":"Brann","stress":3,"min_stress":3,"credits":2000,"vouchers":0,"away":false}],"contractors":[{"shelf":"contractors","id":"1c78368548eff808","name":"Pike","salary":1500,"loyalty":35}],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,NULL);
INSERT INTO "ledger" VALUES('177d539b25026e0b',8,1588182762844586046,'6c6baa4766205b63','{"format":3,"log":[{"action":{"key":"pay_job","arguments":{"target":{"id":"95e2b42f54bd3a9e"},"unlisted":false}},"by":"warden","at":"2026-12-31T13:11:17Z","dice":[5,5],"sides":[10,10],"entered":2,"debt":15,"outlaw":8,"events":[{"type":"paid","source":"payday","faces":[5,5],"total":10000},{"type":"split","total":10000,"each":5000,"characters":["Ada","Brann"],"others":0,"into":"characters"},{"type":"changed","field":"debt","before":17,"after":15},{"type":"changed","id":"6e4cdb99156719c9","subject":"Ada","field":"credits","before":2000,"after":7000},{"type":"changed","id":"61cec93e20c49375","subject":"Brann","field":"credits","before":2000,"after":7000},{"type":"removed","thing":{"shelf":"conditions","id":"0fc2b285b50d3060","kind":"lockdown"}},{"type":"removed","thing":{"shelf":"jobs","id":"95e2b42f54bd3a9e","title":"Tow the hulk","worth":2,"for_creditor":false}}],"imported":false}]}',8,7,'{"format":3,"crew":{"name":"Tin Widow","debt":17,"outlaw":8,"creditor":"Halcyon","purse":0,"conditions":[{"shelf":"conditions","id":"0fc2b285b50d3060","kind":"lockdown"}],"characters":[{"shelf":"characters","id":"6e4cdb99156719c9","name":"Ada","stress":3,"min_stress":3,"credits":2000,"vouchers":0,"away":false},{"shelf":"characters","id":"61cec93e20c49375","name":"Brann","stress":3,"min_stress":3,"credits":2000,"vouchers":0,"away":false}],"contractors":[{"shelf":"contractors","id":"1c78368548eff808","name":"Pike","salary":1500,"loyalty":35}],"jobs":[{"shelf":"jobs","id":"95e2b42f54bd3a9e","title":"Tow the hulk","worth":2,"for_creditor":false}],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,NULL);
INSERT INTO "ledger" VALUES('177d539b25026e0b',9,1588182762878140481,'6c6baa4766205b63','{"format":3,"log":[{"action":{"key":"check","arguments":{"track":"debt","again":false}},"by":"warden","at":"2026-12-31T13:11:17Z","dice":[5],"sides":[20],"entered":1,"debt":15,"outlaw":8,"events":[{"type":"checked","track":"debt","score":15,"faces":[5],"kept":5},{"type":"drawn","track":"debt","name":"Wear and Tear","text":"Your armor was rated for a fixed number of impacts. Our records show that it was not new when issued.","effect":"wear_and_tear","signed":"Halcyon"},{"type":"added","thing":{"shelf":"matters","id":"248c9926f1691306","kind":"replacements","amount":0,"contractors":[],"gear":["armor"]}}],"imported":false}]}',9,8,'{"format":3,"crew":{"name":"Tin Widow","debt":15,"outlaw":8,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"6e4cdb99156719c9","name":"Ada","stress":3,"min_stress":3,"credits":7000,"vouchers":0,"away":false},{"shelf":"characters","id":"61cec93e20c49375","name":"Brann","stress":3,"min_stress":3,"credits":7000,"vouchers":0,"away":false}],"contractors":[{"shelf":"contractors","id":"1c78368548eff808","name":"Pike","salary":1500,"loyalty":35}],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,NULL);
INSERT INTO "ledger" VALUES('177d539b25026e0b',10,1588182762911694917,'6c6baa4766205b63','{"format":3,"log":[{"action":{"key":"check","arguments":{"track":"debt","again":false}},"by":"warden","at":"2026-12-31T13:11:17Z","dice":[9],"sides":[20],"entered":1,"debt":15,"outlaw":8,"events":[{"type":"checked","track":"debt","score":15,"faces":[9],"kept":9},{"type":"drawn","track":"debt","name":"Out of Warranty","text":"We are sorry to hear that your equipment has failed. Our records show that you relied on it.","effect":"out_of_warranty","signed":"Halcyon"},{"type":"added","thing":{"shelf":"matters","id":"5d52c12261b77d26","kind":"replacements","amount":0,"contractors":[],"gear":["armor","items"]}},{"type":"removed","thing":{"shelf":"matters","id":"248c9926f1691306","kind":"replacements","amount":0,"contractors":[],"gear":["armor"]}}],"imported":false}]}',10,9,'{"format":3,"crew":{"name":"Tin Widow","debt":15,"outlaw":8,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"6e4cdb99156719c9","name":"Ada","stress":3,"min_stress":3,"credits":7000,"vouchers":0,"away":false},{"shelf":"characters","id":"61cec93e20c49375","name":"Brann","stress":3,"min_stress":3,"credits":7000,"vouchers":0,"away":false}],"contractors":[{"shelf":"contractors","id":"1c78368548eff808","name":"Pike","salary":1500,"loyalty":35}],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"248c9926f1691306","kind":"replacements","amount":0,"contractors":[],"gear":["armor"]}],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,NULL);
INSERT INTO "ledger" VALUES('177d539b25026e0b',11,1588182762978803791,'b3d4d03c2958e3b7','{"format":3,"log":[{"action":{"key":"step_stress","arguments":{"target":{"id":"6e4cdb99156719c9"},"by":1}},"by":"player","at":"2026-12-31T13:11:17Z","dice":[],"sides":[],"entered":0,"debt":15,"outlaw":8,"events":[{"type":"changed","id":"6e4cdb99156719c9","subject":"Ada","field":"stress","before":3,"after":4}],"imported":false}]}',NULL,NULL,NULL,0,NULL);
INSERT INTO "ledger" VALUES('177d539b25026e0b',12,1588182764274843730,'6c6baa4766205b63','{"format":3,"log":[{"action":{"key":"take_back","arguments":{"entry":6}},"by":"warden","at":"2026-12-31T13:11:18Z","dice":[],"sides":[],"entered":0,"debt":15,"outlaw":8,"events":[{"type":"rewound","direction":"take_back","number":6,"action":{"key":"check","arguments":{"track":"debt","again":false}},"sheets":[{"type":"drawn","track":"debt","name":"Lockdown","text":"For your convenience, everything you need is now located in this system.","effect":"lockdown","signed":"Halcyon"}],"off_roster":"nobody","credits_tracked":true},{"type":"changed","id":"6e4cdb99156719c9","subject":"Ada","field":"stress","before":4,"after":3},{"type":"changed","id":"6e4cdb99156719c9","subject":"Ada","field":"min_stress","before":3,"after":2},{"type":"changed","id":"61cec93e20c49375","subject":"Brann","field":"stress","before":3,"after":2},{"type":"changed","id":"61cec93e20c49375","subject":"Brann","field":"min_stress","before":3,"after":2}],"imported":false}]}',12,10,'{"format":3,"crew":{"name":"Tin Widow","debt":15,"outlaw":8,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"6e4cdb99156719c9","name":"Ada","stress":4,"min_stress":3,"credits":7000,"vouchers":0,"away":false},{"shelf":"characters","id":"61cec93e20c49375","name":"Brann","stress":3,"min_stress":3,"credits":7000,"vouchers":0,"away":false}],"contractors":[{"shelf":"contractors","id":"1c78368548eff808","name":"Pike","salary":1500,"loyalty":35}],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"5d52c12261b77d26","kind":"replacements","amount":0,"contractors":[],"gear":["armor","items"]}],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,NULL);
INSERT INTO "ledger" VALUES('177d539b25026e0b',13,1588182764329369685,'6c6baa4766205b63','{"format":3,"log":[{"action":{"key":"check","arguments":{"track":"outlaw","again":false}},"by":"warden","at":"2026-12-31T13:11:18Z","dice":[3,7],"sides":[20,10],"entered":2,"debt":15,"outlaw":8,"events":[{"type":"checked","track":"outlaw","score":8,"faces":[3],"kept":3},{"type":"drawn","track":"outlaw","name":"Fine","text":"Your permit is the old kind. The new kind is identical, and costs this much.","effect":"fine"},{"type":"priced","face":7,"amount":3500},{"type":"added","thing":{"shelf":"fines","id":"e2f23259a2106ea8","amount":3500,"pay_now":true}}],"imported":false}]}',13,12,'{"format":3,"crew":{"name":"Tin Widow","debt":15,"outlaw":8,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"6e4cdb99156719c9","name":"Ada","stress":3,"min_stress":2,"credits":7000,"vouchers":0,"away":false},{"shelf":"characters","id":"61cec93e20c49375","name":"Brann","stress":2,"min_stress":2,"credits":7000,"vouchers":0,"away":false}],"contractors":[{"shelf":"contractors","id":"1c78368548eff808","name":"Pike","salary":1500,"loyalty":35}],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"5d52c12261b77d26","kind":"replacements","amount":0,"contractors":[],"gear":["armor","items"]}],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,NULL);
INSERT INTO "ledger" VALUES('177d539b25026e0b',14,1588182764430032991,'6c6baa4766205b63','{"format":3,"log":[{"action":{"key":"reduce_debt","arguments":{"amount":1}},"by":"warden","at":"2026-12-31T13:11:18Z","dice":[],"sides":[],"entered":0,"debt":14,"outlaw":8,"events":[{"type":"changed","field":"debt","before":15,"after":14}],"imported":false}]}',14,13,'{"format":3,"crew":{"name":"Tin Widow","debt":15,"outlaw":8,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"6e4cdb99156719c9","name":"Ada","stress":3,"min_stress":2,"credits":7000,"vouchers":0,"away":false},{"shelf":"characters","id":"61cec93e20c49375","name":"Brann","stress":2,"min_stress":2,"credits":7000,"vouchers":0,"away":false}],"contractors":[{"shelf":"contractors","id":"1c78368548eff808","name":"Pike","salary":1500,"loyalty":35}],"jobs":[],"fines":[{"shelf":"fines","id":"e2f23259a2106ea8","amount":3500,"pay_now":true}],"rewards":[],"matters":[{"shelf":"matters","id":"5d52c12261b77d26","kind":"replacements","amount":0,"contractors":[],"gear":["armor","items"]}],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',1,NULL);
INSERT INTO "ledger" VALUES('177d539b25026e0b',15,1588182764455198818,'6c6baa4766205b63','{"format":3,"log":[{"action":{"key":"undo","arguments":{}},"by":"warden","at":"2026-12-31T13:11:18Z","dice":[],"sides":[],"entered":0,"debt":15,"outlaw":8,"events":[{"type":"rewound","direction":"undo","number":14,"action":{"key":"reduce_debt","arguments":{"amount":1}},"sheets":[],"off_roster":"nobody","credits_tracked":true},{"type":"changed","field":"debt","before":14,"after":15}],"imported":false}]}',14,NULL,'{"format":3,"crew":{"name":"Tin Widow","debt":14,"outlaw":8,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"6e4cdb99156719c9","name":"Ada","stress":3,"min_stress":2,"credits":7000,"vouchers":0,"away":false},{"shelf":"characters","id":"61cec93e20c49375","name":"Brann","stress":2,"min_stress":2,"credits":7000,"vouchers":0,"away":false}],"contractors":[{"shelf":"contractors","id":"1c78368548eff808","name":"Pike","salary":1500,"loyalty":35}],"jobs":[],"fines":[{"shelf":"fines","id":"e2f23259a2106ea8","amount":3500,"pay_now":true}],"rewards":[],"matters":[{"shelf":"matters","id":"5d52c12261b77d26","kind":"replacements","amount":0,"contractors":[],"gear":["armor","items"]}],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,NULL);
CREATE TABLE members (
	crew_id TEXT NOT NULL, 
	person_id TEXT NOT NULL, 
	warden BOOLEAN NOT NULL, 
	CONSTRAINT pk_members PRIMARY KEY (crew_id, person_id), 
	CONSTRAINT fk_members_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE, 
	CONSTRAINT fk_members_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "members" VALUES('177d539b25026e0b','6c6baa4766205b63',1);
INSERT INTO "members" VALUES('177d539b25026e0b','b3d4d03c2958e3b7',0);
INSERT INTO "members" VALUES('177d539b25026e0b','6a1557585e5d8740',0);
CREATE TABLE messages (
	message_id BIGINT NOT NULL, 
	crew_id TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	console BOOLEAN NOT NULL, 
	controls TEXT NOT NULL, 
	CONSTRAINT pk_messages PRIMARY KEY (message_id), 
	CONSTRAINT fk_messages_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE
);
INSERT INTO "messages" VALUES(1588182762932666439,'177d539b25026e0b',1588182760067956772,0,'[["replaced:177d539b25026e0b:5d52c12261b77d26", "Replaced", 2], ["console:177d539b25026e0b", "Console", 2]]');
INSERT INTO "messages" VALUES(1588182762953637962,'177d539b25026e0b',1588182760067956772,1,'[["replaced:177d539b25026e0b:5d52c12261b77d26", "Replaced", 2], ["debt_check:177d539b25026e0b", "Debt Check", 1], ["outlaw_check:177d539b25026e0b", "Outlaw Check", 1], ["open:177d539b25026e0b:crew", "Crew", 2], ["open:177d539b25026e0b:me", "Me", 2], ["open:177d539b25026e0b:warden", "Warden", 2], ["recap:177d539b25026e0b", "Recap", 2]]');
INSERT INTO "messages" VALUES(1588182764354535511,'177d539b25026e0b',1588182760067956772,0,'[["pay_now:177d539b25026e0b:e2f23259a2106ea8", "Pay now", 1], ["ticket:177d539b25026e0b:e2f23259a2106ea8", "Take ticket", 2], ["console:177d539b25026e0b", "Console", 2]]');
CREATE TABLE offers (
	id TEXT NOT NULL, 
	crew_id TEXT NOT NULL, 
	person_id TEXT, 
	revision INTEGER NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	document TEXT NOT NULL, once TEXT, 
	CONSTRAINT pk_offers PRIMARY KEY (id), 
	CONSTRAINT fk_offers_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE, 
	CONSTRAINT fk_offers_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "offers" VALUES('797592c88482b55e','177d539b25026e0b','6c6baa4766205b63',13,1.79932747804464221001e+09,'{"format": 3, "action": "check", "arguments": {"target": null, "track": "debt", "edge": null, "again": true, "calls": []}, "label": "Reveal", "expected": [[{"on": "score", "track": "debt", "face": null, "thing": null}, "15"], [{"on": "row", "track": "debt", "face": 4, "thing": null}, "d76b7d3"]], "reason": null, "entered": [4], "replayed": []}','e06c40d436f8012e');
CREATE TABLE old_boards (
	message_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	CONSTRAINT pk_old_boards PRIMARY KEY (message_id)
);
CREATE TABLE people (
	id TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	CONSTRAINT pk_people PRIMARY KEY (id), 
	CONSTRAINT uq_people_guild_id_user_id UNIQUE (guild_id, user_id)
);
INSERT INTO "people" VALUES('b4a148548c9d9867',1588182755638771718,1588182755634577409,'admin');
INSERT INTO "people" VALUES('6c6baa4766205b63',1588182755638771718,1588182755634577410,'warden');
INSERT INTO "people" VALUES('b3d4d03c2958e3b7',1588182755638771718,1588182755634577411,'player');
INSERT INTO "people" VALUES('6a1557585e5d8740',1588182755638771718,1588182755634577413,'second');
CREATE TABLE "servers" (
	guild_id BIGINT NOT NULL, 
	commands_only BOOLEAN DEFAULT 0 NOT NULL, 
	absent_days INTEGER DEFAULT '0' NOT NULL, 
	counted_day INTEGER, 
	warden_role_id BIGINT, 
	application_id BIGINT, 
	CONSTRAINT pk_servers PRIMARY KEY (guild_id)
);
INSERT INTO "servers" VALUES(1588182755638771718,0,0,NULL,NULL,900000000000000001);
CREATE INDEX ix_crews_guild_id_channel_id ON crews (guild_id, channel_id);
CREATE INDEX ix_members_person_id ON members (person_id);
CREATE INDEX ix_offers_crew_id ON offers (crew_id);
CREATE INDEX ix_offers_person_id ON offers (person_id);
CREATE UNIQUE INDEX ix_ledger_once ON ledger (once) WHERE once IS NOT NULL;
CREATE INDEX ix_offers_once ON offers (once);
CREATE INDEX ix_messages_crew_id ON messages (crew_id);
COMMIT;
