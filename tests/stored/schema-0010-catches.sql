BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0010');
CREATE TABLE boards (
	crew_id TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT NOT NULL, 
	revision INTEGER NOT NULL, 
	CONSTRAINT pk_boards PRIMARY KEY (crew_id), 
	CONSTRAINT fk_boards_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE
);
CREATE TABLE catches (
	crew_id TEXT NOT NULL, 
	job_id TEXT NOT NULL, 
	named_in INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_catches PRIMARY KEY (crew_id, job_id, named_in), 
	CONSTRAINT fk_catches_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE
);
INSERT INTO "catches" VALUES('6baa9455e3e70682','d71037d1b83e90ec',0,'The cargo is awake');
INSERT INTO "catches" VALUES('6baa9455e3e70682','a0116be5ab0c1681',8,'It tows back');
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
	CONSTRAINT ck_crews_outlaw CHECK (outlaw BETWEEN 0 AND 20), 
	CONSTRAINT uq_crews_guild_id_name_key UNIQUE (guild_id, name_key)
);
INSERT INTO "crews" VALUES('6baa9455e3e70682',1456074443980800028,'Tin Widow','tinwidow',1456074443980800031,NULL,0,14,0,12,10,12,1800000000.0,NULL,'{"4f65d4d9259f4329": "8133287637ebdcd9", "af19922ad9b8a714": "8f4ff31e78de5857"}','{"format":5,"crew":{"name":"Tin Widow","debt":14,"outlaw":0,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[{"shelf":"jobs","id":"d71037d1b83e90ec","title":"Ice run","worth":1,"for_creditor":false,"shadow":true,"brief":"Bring gloves\nAnd boots"},{"shelf":"jobs","id":"a0116be5ab0c1681","title":"Tow the hulk","worth":1,"for_creditor":true,"shadow":false}],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',NULL,'{"behest": 1}',0,0,'{"8133287637ebdcd9": {"away": false, "share": "undecided"}, "8f4ff31e78de5857": {"away": false, "share": "undecided"}}',1800000000.0,0);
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
INSERT INTO "ledger" VALUES('6baa9455e3e70682',1,1456074443980800037,'d4713d60c8a70639','{"format":5,"log":[{"action":{"key":"register","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":14,"outlaw":0,"events":[{"type":"seated","person":"7a024204f7c1bd87","seat":"warden"}],"imported":false}]}',NULL,NULL,NULL,0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',2,1456074443980800039,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"add_players","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":14,"outlaw":0,"events":[{"type":"seated","person":"8133287637ebdcd9","seat":"player"}],"imported":false}]}',NULL,NULL,NULL,0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',3,1456074443980800042,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"add_character","arguments":{"claim":true,"credits":500,"name":"Ada"}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":14,"outlaw":0,"events":[{"type":"added","thing":{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}},{"type":"seated","person":"8133287637ebdcd9","seat":"player","character":"Ada"}],"imported":false}]}',3,NULL,'{"format":5,"crew":{"name":"Tin Widow","debt":14,"outlaw":0,"creditor":"Halcoyn","purse":0,"conditions":[],"characters":[],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',4,1456074443980800044,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"add_character","arguments":{"claim":true,"credits":500,"name":"Brann"}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":14,"outlaw":0,"events":[{"type":"added","thing":{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}},{"type":"seated","person":"8f4ff31e78de5857","seat":"player","character":"Brann"}],"imported":false}]}',4,3,'{"format":5,"crew":{"name":"Tin Widow","debt":14,"outlaw":0,"creditor":"Halcoyn","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',5,1456074443980800048,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"edit_crew","arguments":{"is_new":false,"respelled":"Halcyon","about":"Halcoyn"}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":14,"outlaw":0,"events":[{"type":"changed","field":"creditor","before":"Halcoyn","after":"Halcyon"}],"imported":false}]}',5,4,'{"format":5,"crew":{"name":"Tin Widow","debt":14,"outlaw":0,"creditor":"Halcoyn","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,'6f25e2a25a921187',0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',6,1456074443980800055,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"add_job","arguments":{"title":"Ice run","worth":1,"brief":"Bring gloves\nAnd boots","shadow":true}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":14,"outlaw":0,"events":[{"type":"added","thing":{"shelf":"jobs","id":"d71037d1b83e90ec","title":"Ice run","worth":1,"for_creditor":false,"shadow":true,"brief":"Bring gloves\nAnd boots"}}],"imported":false}]}',6,5,'{"format":5,"crew":{"name":"Tin Widow","debt":14,"outlaw":0,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,'143503fe00000036:add_job::',0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',7,1456074443980800057,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"check","arguments":{"track":"debt","again":false}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[8],"sides":[20],"entered":1,"debt":14,"outlaw":0,"events":[{"type":"checked","track":"debt","score":14,"faces":[8],"kept":8},{"type":"drawn","track":"debt","name":"Behest","text":"An errand has come up in your general direction. We have accepted on your behalf.","effect":"behest","signed":"Halcyon"},{"type":"added","thing":{"shelf":"jobs","id":"a0116be5ab0c1681","title":"Behest","worth":1,"for_creditor":true,"unnamed_row":"behest","shadow":false}}],"imported":false}]}',7,6,'{"format":5,"crew":{"name":"Tin Widow","debt":14,"outlaw":0,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[{"shelf":"jobs","id":"d71037d1b83e90ec","title":"Ice run","worth":1,"for_creditor":false,"shadow":true,"brief":"Bring gloves\nAnd boots"}],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',8,1456074443980800060,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"name_job","arguments":{"target":{"id":"a0116be5ab0c1681"},"title":"Tow the hulk"}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":14,"outlaw":0,"events":[{"type":"changed","id":"a0116be5ab0c1681","thing":{"shelf":"jobs","id":"a0116be5ab0c1681","title":"Behest","worth":1,"for_creditor":true,"unnamed_row":"behest","shadow":false},"field":"title","before":"Behest","after":"Tow the hulk"}],"imported":false}]}',8,7,'{"format":5,"crew":{"name":"Tin Widow","debt":14,"outlaw":0,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[{"shelf":"jobs","id":"d71037d1b83e90ec","title":"Ice run","worth":1,"for_creditor":false,"shadow":true,"brief":"Bring gloves\nAnd boots"},{"shelf":"jobs","id":"a0116be5ab0c1681","title":"Behest","worth":1,"for_creditor":true,"unnamed_row":"behest","shadow":false}],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,'143503fe0000003b:name_job:a0116be5ab0c1681:',0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',9,1456074443980800062,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"add_job","arguments":{"title":"Heist","worth":2,"shadow":false}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":14,"outlaw":0,"events":[{"type":"added","thing":{"shelf":"jobs","id":"55485822de1b372a","title":"Heist","worth":2,"for_creditor":false,"shadow":false}}],"imported":false}]}',9,8,'{"format":5,"crew":{"name":"Tin Widow","debt":14,"outlaw":0,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[{"shelf":"jobs","id":"d71037d1b83e90ec","title":"Ice run","worth":1,"for_creditor":false,"shadow":true,"brief":"Bring gloves\nAnd boots"},{"shelf":"jobs","id":"a0116be5ab0c1681","title":"Tow the hulk","worth":1,"for_creditor":true,"shadow":false}],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',10,1456074443980800064,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"fail_job","arguments":{"target":{"id":"55485822de1b372a"},"unlisted":false}},"by":"warden","at":"2027-01-15T08:00:00Z","reason":"The vault was empty","dice":[],"sides":[],"entered":0,"debt":14,"outlaw":0,"events":[{"type":"remarked","remark":"failed_job"},{"type":"removed","thing":{"shelf":"jobs","id":"55485822de1b372a","title":"Heist","worth":2,"for_creditor":false,"shadow":false}}],"imported":false}]}',10,9,'{"format":5,"crew":{"name":"Tin Widow","debt":14,"outlaw":0,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[{"shelf":"jobs","id":"d71037d1b83e90ec","title":"Ice run","worth":1,"for_creditor":false,"shadow":true,"brief":"Bring gloves\nAnd boots"},{"shelf":"jobs","id":"a0116be5ab0c1681","title":"Tow the hulk","worth":1,"for_creditor":true,"shadow":false},{"shelf":"jobs","id":"55485822de1b372a","title":"Heist","worth":2,"for_creditor":false,"shadow":false}],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,1);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',11,1456074443980800068,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"reduce_debt","arguments":{"amount":1}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":13,"outlaw":0,"events":[{"type":"changed","field":"debt","before":14,"after":13}],"imported":false}]}',11,10,'{"format":5,"crew":{"name":"Tin Widow","debt":14,"outlaw":0,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[{"shelf":"jobs","id":"d71037d1b83e90ec","title":"Ice run","worth":1,"for_creditor":false,"shadow":true,"brief":"Bring gloves\nAnd boots"},{"shelf":"jobs","id":"a0116be5ab0c1681","title":"Tow the hulk","worth":1,"for_creditor":true,"shadow":false}],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',1,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',12,1456074443980800070,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"undo","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":14,"outlaw":0,"events":[{"type":"rewound","direction":"undo","number":11,"action":{"key":"reduce_debt","arguments":{"amount":1}},"sheets":[],"off_roster":"nobody","credits_tracked":true,"beyond_reach":[]},{"type":"changed","field":"debt","before":13,"after":14}],"imported":false}]}',11,NULL,'{"format":5,"crew":{"name":"Tin Widow","debt":13,"outlaw":0,"creditor":"Halcyon","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[{"shelf":"jobs","id":"d71037d1b83e90ec","title":"Ice run","worth":1,"for_creditor":false,"shadow":true,"brief":"Bring gloves\nAnd boots"},{"shelf":"jobs","id":"a0116be5ab0c1681","title":"Tow the hulk","worth":1,"for_creditor":true,"shadow":false}],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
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
INSERT INTO "messages" VALUES(1456074443980800056,'6baa9455e3e70682',1456074443980800031,0,'[["shadow_done:6baa9455e3e70682:d71037d1b83e90ec::83dcefb7", "Job done (Warden)", 2], ["console:6baa9455e3e70682", "Console", 2]]');
INSERT INTO "messages" VALUES(1456074443980800058,'6baa9455e3e70682',1456074443980800031,0,'[["job_done:6baa9455e3e70682:a0116be5ab0c1681::83dcefb7", "Job done (Warden)", 2], ["console:6baa9455e3e70682", "Console", 2]]');
INSERT INTO "messages" VALUES(1456074443980800061,'6baa9455e3e70682',1456074443980800031,0,'[["job_done:6baa9455e3e70682:a0116be5ab0c1681::83dcefb7", "Job done (Warden)", 2], ["console:6baa9455e3e70682", "Console", 2]]');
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
INSERT INTO "offers" VALUES('9148624feac1c14f','6baa9455e3e70682','7a024204f7c1bd87',10,1800604800.0,'{"format": 5, "action": "pay_job", "arguments": {"target": {"id": "d71037d1b83e90ec"}, "ways": null, "undecided": null, "note": null, "unlisted": false, "worth": null, "in_debt": true}, "label": "Pay in Debt", "expected": [[{"on": "amount", "track": "debt", "face": null, "thing": "d71037d1b83e90ec"}, "83dcefb7"]], "reason": null, "entered": [], "replayed": []}','101fbcccded733e8');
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
CREATE INDEX ix_offers_person_id ON offers (person_id);
CREATE INDEX ix_offers_crew_id ON offers (crew_id);
CREATE INDEX ix_messages_crew_id ON messages (crew_id);
CREATE INDEX ix_channels_channel_id ON channels (channel_id);
CREATE INDEX ix_crews_guild_id_channel_id ON crews (guild_id, channel_id);
CREATE INDEX ix_offers_idempotency_key ON offers (idempotency_key);
CREATE UNIQUE INDEX ix_ledger_idempotency_key ON ledger (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX ix_ledger_jobs ON ledger (crew_id, number) WHERE ends_a_job;
COMMIT;
