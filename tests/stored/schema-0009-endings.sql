BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0009');
CREATE TABLE boards (
	crew_id TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT NOT NULL, 
	revision INTEGER NOT NULL, 
	CONSTRAINT pk_boards PRIMARY KEY (crew_id), 
	CONSTRAINT fk_boards_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE
);
CREATE TABLE channels (
	crew_id TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	CONSTRAINT pk_channels PRIMARY KEY (crew_id, channel_id), 
	CONSTRAINT fk_channels_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE
);
CREATE TABLE "crews" (
	id TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT, 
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
	document TEXT NOT NULL, 
	parent_id BIGINT, 
	letters TEXT DEFAULT '{}' NOT NULL, 
	imported_entries INTEGER DEFAULT '0' NOT NULL, 
	imported_bytes BIGINT DEFAULT '0' NOT NULL, 
	players TEXT DEFAULT '{}' NOT NULL, 
	played_at DOUBLE, 
	hidden BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_crews PRIMARY KEY (id), 
	CONSTRAINT ck_crews_debt CHECK (debt BETWEEN 0 AND 20), 
	CONSTRAINT uq_crews_guild_id_name_key UNIQUE (guild_id, name_key), 
	CONSTRAINT ck_crews_outlaw CHECK (outlaw BETWEEN 0 AND 20)
);
INSERT INTO "crews" VALUES('6baa9455e3e70682',1456074443980800028,'Tin Widow','tinwidow',1456074443980800031,NULL,0,20,18,19,15,19,1800000000.0,1800000000.0,'{"4f65d4d9259f4329": "8133287637ebdcd9", "af19922ad9b8a714": "8f4ff31e78de5857"}','{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":18,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"d71037d1b83e90ec","kind":"custody","amount":0,"contractors":[],"sentence":"prison","gear":[]}],"resisted":{"id":"a0116be5ab0c1681","sentence":"execution"},"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',NULL,'{"foreclosure": 1, "imprisonment": 1, "execution": 1}',0,0,'{"8133287637ebdcd9": {"away": false, "share": "undecided"}, "8f4ff31e78de5857": {"away": false, "share": "undecided"}}',1800000000.0,0);
CREATE TABLE ledger (
	crew_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	interaction_id BIGINT, 
	person_id TEXT, 
	document TEXT NOT NULL, 
	origin INTEGER, 
	below INTEGER, 
	"before" TEXT, undone BOOLEAN DEFAULT 0 NOT NULL, idempotency_key TEXT, ends_a_job BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_ledger PRIMARY KEY (crew_id, number), 
	CONSTRAINT fk_ledger_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE, 
	CONSTRAINT uq_ledger_interaction_id UNIQUE (interaction_id)
);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',1,1456074443980800037,'d4713d60c8a70639','{"format":4,"log":[{"action":{"key":"register","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":20,"outlaw":16,"events":[{"type":"seated","person":"7a024204f7c1bd87","seat":"warden"}],"imported":false}]}',NULL,NULL,NULL,0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',2,1456074443980800039,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"add_players","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":20,"outlaw":16,"events":[{"type":"seated","person":"8133287637ebdcd9","seat":"player"}],"imported":false}]}',NULL,NULL,NULL,0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',3,1456074443980800042,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"add_character","arguments":{"claim":true,"credits":900,"name":"Ada"}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":20,"outlaw":16,"events":[{"type":"added","thing":{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}},{"type":"seated","person":"8133287637ebdcd9","seat":"player","character":"Ada"}],"imported":false}]}',3,NULL,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":16,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',4,1456074443980800044,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"add_character","arguments":{"claim":true,"credits":900,"name":"Brann"}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":20,"outlaw":16,"events":[{"type":"added","thing":{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}},{"type":"seated","person":"8f4ff31e78de5857","seat":"player","character":"Brann"}],"imported":false}]}',4,3,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":16,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',5,1456074443980800046,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"pay_job","arguments":{"worth":0,"unlisted":true}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"sharers":[],"debt":20,"outlaw":16,"events":[{"type":"remarked","remark":"unpaid_job"}],"imported":false}]}',5,4,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":16,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,1);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',6,1456074443980800048,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"check","arguments":{"track":"debt","again":false}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[20],"sides":[20],"entered":1,"debt":20,"outlaw":16,"events":[{"type":"checked","track":"debt","score":20,"faces":[20],"kept":20},{"type":"drawn","track":"debt","name":"Foreclosure","text":"Our relationship has run its course. Please leave the keys in the ship, and the ship where we can see it.","effect":"foreclosure","signed":"Halcyon"},{"type":"added","thing":{"shelf":"matters","id":"6f25e2a25a921187","kind":"repossession","amount":0,"contractors":[],"gear":[]}}],"imported":false}]}',6,5,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":16,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',7,1456074443980800053,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"repossess","arguments":{"target":{"id":"6f25e2a25a921187"},"taken":"The cargo loader"}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":20,"outlaw":16,"events":[{"type":"noted","note":"The cargo loader"},{"type":"remarked","remark":"repossessed"},{"type":"removed","thing":{"shelf":"matters","id":"6f25e2a25a921187","kind":"repossession","amount":0,"contractors":[],"gear":[]}}],"imported":false}]}',7,6,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":16,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"6f25e2a25a921187","kind":"repossession","amount":0,"contractors":[],"gear":[]}],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,'143503fe00000034:repossessed:6f25e2a25a921187:',0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',8,1456074443980800061,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"write_letter","arguments":{"letter":"Dear crew,\n\nWe are sorry about the loader.","sender":"Halcyon"}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":20,"outlaw":16,"events":[{"type":"wrote","text":"Dear crew,\n\nWe are sorry about the loader.","signed":"Halcyon"}],"imported":false}]}',8,7,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":16,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,'143503fe0000003c:letter::',0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',9,1456074443980800063,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"hire","arguments":{"from_sheets":false,"purse_untouched":false,"name":"Pike","salary":1500,"loyalty":30,"bonus":0,"someone_else":false}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"sharers":[],"debt":20,"outlaw":16,"events":[{"type":"remarked","remark":"on_the_tab"},{"type":"added","thing":{"shelf":"contractors","id":"42af9fc385776e9a","name":"Pike","salary":1500,"loyalty":30}}],"imported":false}]}',9,8,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":16,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',10,1456074443980800065,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"dismiss_contractor","arguments":{"target":{"id":"42af9fc385776e9a"},"fate":"died"}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":20,"outlaw":16,"events":[{"type":"departed","name":"Pike","fate":"died"},{"type":"removed","thing":{"shelf":"contractors","id":"42af9fc385776e9a","name":"Pike","salary":1500,"loyalty":30}}],"imported":false}]}',10,9,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":16,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[{"shelf":"contractors","id":"42af9fc385776e9a","name":"Pike","salary":1500,"loyalty":30}],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',11,1456074443980800067,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"check","arguments":{"track":"outlaw","again":false}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[11],"sides":[20],"entered":1,"debt":20,"outlaw":16,"events":[{"type":"checked","track":"outlaw","score":16,"faces":[11],"kept":11},{"type":"drawn","track":"outlaw","name":"Imprisonment","text":"Welcome to the port. We have a room ready, and you may keep it for years.","effect":"imprisonment"},{"type":"added","thing":{"shelf":"matters","id":"03983ca8ea7e9d49","kind":"imprisonment","amount":0,"contractors":[],"gear":[]}}],"imported":false}]}',11,10,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":16,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',12,1456074443980800069,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"resist_arrest","arguments":{"target":{"id":"03983ca8ea7e9d49"}}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":20,"outlaw":17,"events":[{"type":"remarked","remark":"resisted"},{"type":"changed","field":"outlaw","before":16,"after":17},{"type":"removed","thing":{"shelf":"matters","id":"03983ca8ea7e9d49","kind":"imprisonment","amount":0,"contractors":[],"gear":[]}}],"imported":false}]}',12,11,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":16,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"03983ca8ea7e9d49","kind":"imprisonment","amount":0,"contractors":[],"gear":[]}],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',13,1456074443980800071,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"captured","arguments":{"target":{"id":"03983ca8ea7e9d49"}}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":20,"outlaw":17,"events":[{"type":"remarked","remark":"captured_for_prison"},{"type":"added","thing":{"shelf":"matters","id":"d71037d1b83e90ec","kind":"custody","amount":0,"contractors":[],"sentence":"prison","gear":[]}}],"imported":false}]}',13,12,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":17,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"resisted":{"id":"03983ca8ea7e9d49","sentence":"prison"},"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',14,1456074443980800073,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"check","arguments":{"track":"outlaw","again":false}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[16],"sides":[20],"entered":1,"debt":20,"outlaw":17,"events":[{"type":"checked","track":"outlaw","score":17,"faces":[16],"kept":16},{"type":"drawn","track":"outlaw","name":"Execution","text":"There is no need to fill in the departure card.","effect":"execution"},{"type":"added","thing":{"shelf":"matters","id":"a0116be5ab0c1681","kind":"execution","amount":0,"contractors":[],"gear":[]}}],"imported":false}]}',14,13,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":17,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"d71037d1b83e90ec","kind":"custody","amount":0,"contractors":[],"sentence":"prison","gear":[]}],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',15,1456074443980800075,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"resist_arrest","arguments":{"target":{"id":"a0116be5ab0c1681"}}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":20,"outlaw":18,"events":[{"type":"remarked","remark":"resisted"},{"type":"changed","field":"outlaw","before":17,"after":18},{"type":"removed","thing":{"shelf":"matters","id":"a0116be5ab0c1681","kind":"execution","amount":0,"contractors":[],"gear":[]}}],"imported":false}]}',15,14,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":17,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"d71037d1b83e90ec","kind":"custody","amount":0,"contractors":[],"sentence":"prison","gear":[]},{"shelf":"matters","id":"a0116be5ab0c1681","kind":"execution","amount":0,"contractors":[],"gear":[]}],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',16,1456074443980800077,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"shadow_job","arguments":{"unlisted":true,"reward":"cargo","payday":false}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"sharers":[],"debt":20,"outlaw":18,"events":[{"type":"remarked","remark":"in_custody"},{"type":"added","thing":{"shelf":"rewards","id":"55485822de1b372a","kind":"cargo"}}],"imported":false}]}',16,15,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":18,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"d71037d1b83e90ec","kind":"custody","amount":0,"contractors":[],"sentence":"prison","gear":[]}],"resisted":{"id":"a0116be5ab0c1681","sentence":"execution"},"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',1,NULL,1);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',17,1456074443980800079,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"undo","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":20,"outlaw":18,"events":[{"type":"rewound","direction":"undo","number":16,"action":{"key":"shadow_job","arguments":{"unlisted":true,"reward":"cargo","payday":false}},"sheets":[{"type":"remarked","remark":"in_custody"}],"off_roster":"nobody","credits_tracked":true,"beyond_reach":[]},{"type":"removed","thing":{"shelf":"rewards","id":"55485822de1b372a","kind":"cargo"}}],"imported":false}]}',16,NULL,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":18,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[{"shelf":"rewards","id":"55485822de1b372a","kind":"cargo"}],"matters":[{"shelf":"matters","id":"d71037d1b83e90ec","kind":"custody","amount":0,"contractors":[],"sentence":"prison","gear":[]}],"resisted":{"id":"a0116be5ab0c1681","sentence":"execution"},"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',18,1456074443980800081,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"reduce_debt","arguments":{"amount":1}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":19,"outlaw":18,"events":[{"type":"changed","field":"debt","before":20,"after":19}],"imported":false}]}',18,15,'{"format":4,"crew":{"name":"Tin Widow","debt":20,"outlaw":18,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"d71037d1b83e90ec","kind":"custody","amount":0,"contractors":[],"sentence":"prison","gear":[]}],"resisted":{"id":"a0116be5ab0c1681","sentence":"execution"},"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',1,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',19,1456074443980800083,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"undo","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":20,"outlaw":18,"events":[{"type":"rewound","direction":"undo","number":18,"action":{"key":"reduce_debt","arguments":{"amount":1}},"sheets":[],"off_roster":"nobody","credits_tracked":true,"beyond_reach":[]},{"type":"changed","field":"debt","before":19,"after":20}],"imported":false}]}',18,NULL,'{"format":4,"crew":{"name":"Tin Widow","debt":19,"outlaw":18,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":900,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"d71037d1b83e90ec","kind":"custody","amount":0,"contractors":[],"sentence":"prison","gear":[]}],"resisted":{"id":"a0116be5ab0c1681","sentence":"execution"},"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
CREATE TABLE members (
	crew_id TEXT NOT NULL, 
	person_id TEXT NOT NULL, 
	warden BOOLEAN NOT NULL, 
	CONSTRAINT pk_members PRIMARY KEY (crew_id, person_id), 
	CONSTRAINT fk_members_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE, 
	CONSTRAINT fk_members_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "members" VALUES('6baa9455e3e70682','7a024204f7c1bd87',1);
INSERT INTO "members" VALUES('6baa9455e3e70682','8133287637ebdcd9',0);
INSERT INTO "members" VALUES('6baa9455e3e70682','8f4ff31e78de5857',0);
CREATE TABLE messages (
	message_id BIGINT NOT NULL, 
	crew_id TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	console BOOLEAN NOT NULL, 
	controls TEXT NOT NULL, 
	CONSTRAINT pk_messages PRIMARY KEY (message_id), 
	CONSTRAINT fk_messages_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE
);
INSERT INTO "messages" VALUES(1456074443980800072,'6baa9455e3e70682',1456074443980800031,0,'[["free:6baa9455e3e70682:d71037d1b83e90ec", "Free (Warden)", 2], ["console:6baa9455e3e70682", "Console", 2]]');
INSERT INTO "messages" VALUES(1456074443980800076,'6baa9455e3e70682',1456074443980800031,0,'[["captured:6baa9455e3e70682:a0116be5ab0c1681", "Captured (Warden)", 2], ["console:6baa9455e3e70682", "Console", 2]]');
CREATE TABLE offers (
	id TEXT NOT NULL, 
	crew_id TEXT NOT NULL, 
	person_id TEXT, 
	revision INTEGER NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	document TEXT NOT NULL, idempotency_key TEXT, 
	CONSTRAINT pk_offers PRIMARY KEY (id), 
	CONSTRAINT fk_offers_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE, 
	CONSTRAINT fk_offers_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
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
INSERT INTO "people" VALUES('d4713d60c8a70639',1456074443980800028,1456074443980800033,'Admin');
INSERT INTO "people" VALUES('7a024204f7c1bd87',1456074443980800028,1456074443980800034,'Warden');
INSERT INTO "people" VALUES('8133287637ebdcd9',1456074443980800028,1456074443980800035,'Player');
INSERT INTO "people" VALUES('8f4ff31e78de5857',1456074443980800028,1456074443980800041,'Second');
CREATE TABLE "servers" (
	guild_id BIGINT NOT NULL, 
	commands_only BOOLEAN DEFAULT 0 NOT NULL, 
	absent_days INTEGER DEFAULT '0' NOT NULL, 
	counted_day INTEGER, 
	warden_role_id BIGINT, 
	application_id BIGINT, 
	CONSTRAINT pk_servers PRIMARY KEY (guild_id)
);
CREATE INDEX ix_members_person_id ON members (person_id);
CREATE INDEX ix_offers_crew_id ON offers (crew_id);
CREATE INDEX ix_offers_person_id ON offers (person_id);
CREATE INDEX ix_messages_crew_id ON messages (crew_id);
CREATE INDEX ix_channels_channel_id ON channels (channel_id);
CREATE INDEX ix_crews_guild_id_channel_id ON crews (guild_id, channel_id);
CREATE INDEX ix_offers_idempotency_key ON offers (idempotency_key);
CREATE UNIQUE INDEX ix_ledger_idempotency_key ON ledger (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX ix_ledger_jobs ON ledger (crew_id, number) WHERE ends_a_job;
COMMIT;
