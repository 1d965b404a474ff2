BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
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
INSERT INTO "crews" VALUES('6baa9455e3e70682',1456074443980800028,'Tin Widow','tinwidow',1456074443980800031,NULL,0,12,0,15,13,15,NULL,NULL,'{"4f65d4d9259f4329": "8133287637ebdcd9", "af19922ad9b8a714": "8f4ff31e78de5857"}','{"format":4,"crew":{"name":"Tin Widow","debt":12,"outlaw":0,"creditor":"Halcyon Mutual","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',NULL,'{}',0,0,'{"8133287637ebdcd9": {"away": false, "share": "undecided"}, "8f4ff31e78de5857": {"away": false, "share": "undecided"}, "6f25e2a25a921187": {"away": true, "share": "yes"}, "42af9fc385776e9a": {"away": false, "share": "yes"}}',1800000000.0,0);
CREATE TABLE ledger (
	crew_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	interaction_id BIGINT, 
	person_id TEXT, 
	document TEXT NOT NULL, 
	origin INTEGER, 
	below INTEGER, 
	"before" TEXT, undone BOOLEAN DEFAULT 0 NOT NULL, idempotency_key TEXT, 
	CONSTRAINT pk_ledger PRIMARY KEY (crew_id, number), 
	CONSTRAINT fk_ledger_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE, 
	CONSTRAINT uq_ledger_interaction_id UNIQUE (interaction_id)
);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',1,1456074443980800037,'d4713d60c8a70639','{"format":4,"log":[{"action":{"key":"register","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":12,"outlaw":0,"events":[{"type":"seated","person":"7a024204f7c1bd87","seat":"warden"}],"imported":false}]}',NULL,NULL,NULL,0,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',2,1456074443980800039,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"add_players","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":12,"outlaw":0,"events":[{"type":"seated","person":"8133287637ebdcd9","seat":"player"}],"imported":false}]}',NULL,NULL,NULL,0,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',3,1456074443980800042,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"add_character","arguments":{"claim":true,"credits":0,"name":"Ada"}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":12,"outlaw":0,"events":[{"type":"added","thing":{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":0,"vouchers":0,"away":false}},{"type":"seated","person":"8133287637ebdcd9","seat":"player","character":"Ada"}],"imported":false}]}',3,NULL,'{"format":4,"crew":{"name":"Tin Widow","debt":12,"outlaw":0,"creditor":"Halcyon Mutual","purse":0,"conditions":[],"characters":[],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',4,1456074443980800044,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"add_character","arguments":{"claim":true,"credits":0,"name":"Brann"}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":12,"outlaw":0,"events":[{"type":"added","thing":{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":0,"vouchers":0,"away":false}},{"type":"seated","person":"8f4ff31e78de5857","seat":"player","character":"Brann"}],"imported":false}]}',4,3,'{"format":4,"crew":{"name":"Tin Widow","debt":12,"outlaw":0,"creditor":"Halcyon Mutual","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":0,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',5,1456074443980800048,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"add_players","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":12,"outlaw":0,"events":[{"type":"seated","person":"6f25e2a25a921187","seat":"player"}],"imported":false}]}',NULL,NULL,NULL,0,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',6,1456074443980800050,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"add_players","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":12,"outlaw":0,"events":[{"type":"seated","person":"42af9fc385776e9a","seat":"player"}],"imported":false}]}',NULL,NULL,NULL,0,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',7,1456074443980800056,'42af9fc385776e9a','{"format":4,"log":[{"action":{"key":"set_sheet_away","arguments":{"away":true}},"by":"player","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":12,"outlaw":0,"events":[{"type":"decided","people":["42af9fc385776e9a"],"share":"away"}],"imported":false}]}',NULL,NULL,NULL,0,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',8,1456074443980800065,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"payday","arguments":{"ways":3,"undecided":["6f25e2a25a921187"]}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[3,3],"sides":[10,10],"entered":2,"sharers":["6f25e2a25a921187"],"debt":12,"outlaw":0,"events":[{"type":"decided","people":["6f25e2a25a921187"],"share":"here"},{"type":"paid","source":"payday","faces":[3,3],"total":6000},{"type":"split","total":6000,"each":2000,"characters":["Ada","Brann"],"others":1,"players":["6f25e2a25a921187"],"into":"characters"},{"type":"spared","person":"42af9fc385776e9a","away":true},{"type":"changed","id":"4f65d4d9259f4329","subject":"Ada","field":"credits","before":0,"after":2000},{"type":"changed","id":"af19922ad9b8a714","subject":"Brann","field":"credits","before":0,"after":2000}],"imported":false}]}',8,4,'{"format":4,"crew":{"name":"Tin Widow","debt":12,"outlaw":0,"creditor":"Halcyon Mutual","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":0,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":0,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,'03983ca8ea7e9d49');
INSERT INTO "ledger" VALUES('6baa9455e3e70682',9,1456074443980800071,'42af9fc385776e9a','{"format":4,"log":[{"action":{"key":"set_sheet_away","arguments":{"away":false}},"by":"player","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":12,"outlaw":0,"events":[{"type":"decided","people":["42af9fc385776e9a"],"share":"back"}],"imported":false}]}',NULL,NULL,NULL,0,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',10,1456074443980800076,'6f25e2a25a921187','{"format":4,"log":[{"action":{"key":"set_sheet_away","arguments":{"away":true}},"by":"player","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":12,"outlaw":0,"events":[{"type":"decided","people":["6f25e2a25a921187"],"share":"away"}],"imported":false}]}',NULL,NULL,NULL,0,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',11,1456074443980800082,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"take_attendance","arguments":{"here":[],"away":[]}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":12,"outlaw":0,"events":[{"type":"decided","people":["42af9fc385776e9a"],"share":"here"}],"imported":false}]}',NULL,NULL,NULL,0,'143503fe00000051:here::f2f98471.b');
INSERT INTO "ledger" VALUES('6baa9455e3e70682',12,1456074443980800083,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"add_credits","arguments":{"amount":3000}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":12,"outlaw":0,"events":[{"type":"changed","field":"purse","before":0,"after":3000}],"imported":false}]}',12,8,'{"format":4,"crew":{"name":"Tin Widow","debt":12,"outlaw":0,"creditor":"Halcyon Mutual","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',13,1456074443980800093,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"spend_credits","arguments":{"claim":false,"from_sheets":true,"purse_untouched":false,"amount":30000,"crew_bill":false}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"sharers":["42af9fc385776e9a"],"debt":12,"outlaw":0,"events":[{"type":"billed","amount":30000,"from_sheets":true,"parts":[],"from_purse":3000,"penniless":[]},{"type":"spared","person":"6f25e2a25a921187","away":true},{"type":"changed","field":"purse","before":3000,"after":0}],"imported":false}]}',13,12,'{"format":4,"crew":{"name":"Tin Widow","debt":12,"outlaw":0,"creditor":"Halcyon Mutual","purse":3000,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,'55485822de1b372a');
INSERT INTO "ledger" VALUES('6baa9455e3e70682',14,1456074443980800103,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"reduce_debt","arguments":{"amount":1}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":11,"outlaw":0,"events":[{"type":"changed","field":"debt","before":12,"after":11}],"imported":false}]}',14,13,'{"format":4,"crew":{"name":"Tin Widow","debt":12,"outlaw":0,"creditor":"Halcyon Mutual","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',1,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',15,1456074443980800105,'7a024204f7c1bd87','{"format":4,"log":[{"action":{"key":"undo","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":12,"outlaw":0,"events":[{"type":"rewound","direction":"undo","number":14,"action":{"key":"reduce_debt","arguments":{"amount":1}},"sheets":[],"off_roster":"some","credits_tracked":true},{"type":"changed","field":"debt","before":11,"after":12}],"imported":false}]}',14,NULL,'{"format":4,"crew":{"name":"Tin Widow","debt":11,"outlaw":0,"creditor":"Halcyon Mutual","purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":2000,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[]}}',0,NULL);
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
INSERT INTO "members" VALUES('6baa9455e3e70682','6f25e2a25a921187',0);
INSERT INTO "members" VALUES('6baa9455e3e70682','42af9fc385776e9a',0);
CREATE TABLE messages (
	message_id BIGINT NOT NULL, 
	crew_id TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	console BOOLEAN NOT NULL, 
	controls TEXT NOT NULL, 
	CONSTRAINT pk_messages PRIMARY KEY (message_id), 
	CONSTRAINT fk_messages_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE
);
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
INSERT INTO "offers" VALUES('1759edc372ae2244','6baa9455e3e70682','7a024204f7c1bd87',13,1800604800.0,'{"format": 4, "action": "spend_credits", "arguments": {"target": null, "claim": false, "ways": null, "undecided": null, "from_sheets": true, "purse_untouched": false, "amount": 40000, "crew_bill": false}, "label": "Paid from sheets", "expected": [], "reason": null, "entered": [], "replayed": []}','9148624feac1c14f');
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
INSERT INTO "people" VALUES('6f25e2a25a921187',1456074443980800028,1456074443980800046,'Kestrel');
INSERT INTO "people" VALUES('42af9fc385776e9a',1456074443980800028,1456074443980800047,'Linnet');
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
COMMIT;
