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
INSERT INTO "crews" VALUES('6baa9455e3e70682',1456074443980800028,'Tin Widow','tinwidow',1456074443980800031,NULL,0,17,16,19,17,19,1800000000.0,1800000000.0,'{"4f65d4d9259f4329": "8133287637ebdcd9", "af19922ad9b8a714": "8f4ff31e78de5857"}','{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":16,"purse":0,"conditions":[{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":3,"min_stress":3,"credits":250,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":3,"min_stress":3,"credits":0,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"1beb37117d41e602","kind":"custody","amount":0,"contractors":[],"sentence":"prison","gear":[]}],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',NULL,'{"anxiety": 1, "lockdown": 1, "imprisonment": 1}',0,0,'{"8133287637ebdcd9": {"away": false, "share": "undecided"}, "8f4ff31e78de5857": {"away": false, "share": "undecided"}, "6f25e2a25a921187": {"away": true, "share": "undecided"}}',1800000000.0,0);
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
INSERT INTO "ledger" VALUES('6baa9455e3e70682',1,1456074443980800037,'d4713d60c8a70639','{"format":5,"log":[{"action":{"key":"register","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":15,"events":[{"type":"seated","person":"7a024204f7c1bd87","seat":"warden"}],"imported":false}]}',NULL,NULL,NULL,0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',2,1456074443980800039,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"add_players","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":15,"events":[{"type":"seated","person":"8133287637ebdcd9","seat":"player"}],"imported":false}]}',NULL,NULL,NULL,0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',3,1456074443980800042,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"add_character","arguments":{"claim":true,"credits":500,"name":"Ada"}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":15,"events":[{"type":"added","thing":{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}},{"type":"seated","person":"8133287637ebdcd9","seat":"player","character":"Ada"}],"imported":false}]}',3,NULL,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":15,"purse":0,"conditions":[],"characters":[],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',4,1456074443980800044,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"add_character","arguments":{"claim":true,"credits":500,"name":"Brann"}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":15,"events":[{"type":"added","thing":{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}},{"type":"seated","person":"8f4ff31e78de5857","seat":"player","character":"Brann"}],"imported":false}]}',4,3,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":15,"purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',5,1456074443980800047,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"add_players","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":15,"events":[{"type":"seated","person":"6f25e2a25a921187","seat":"player"}],"imported":false}]}',NULL,NULL,NULL,0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',6,1456074443980800049,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"check","arguments":{"track":"debt","again":false}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[3],"sides":[20],"entered":1,"debt":17,"outlaw":15,"events":[{"type":"checked","track":"debt","score":17,"faces":[3],"kept":3},{"type":"drawn","track":"debt","name":"Anxiety","text":"There is no cause for concern at this time. We will write again the moment that there is.","effect":"anxiety"},{"type":"changed","id":"4f65d4d9259f4329","subject":"Ada","field":"stress","before":2,"after":3},{"type":"changed","id":"af19922ad9b8a714","subject":"Brann","field":"stress","before":2,"after":3}],"imported":false}]}',6,4,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":15,"purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',7,1456074443980800051,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"check","arguments":{"track":"debt","again":false}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[7],"sides":[20],"entered":1,"debt":17,"outlaw":15,"events":[{"type":"checked","track":"debt","score":17,"faces":[7],"kept":7},{"type":"drawn","track":"debt","name":"Lockdown","text":"For your convenience, everything you need is now located in this system.","effect":"lockdown"},{"type":"changed","id":"4f65d4d9259f4329","subject":"Ada","field":"min_stress","before":2,"after":3},{"type":"changed","id":"af19922ad9b8a714","subject":"Brann","field":"min_stress","before":2,"after":3},{"type":"added","thing":{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}}],"imported":false}]}',7,6,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":15,"purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":3,"min_stress":2,"credits":500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":3,"min_stress":2,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',8,1456074443980800053,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"take_back","arguments":{"entry":6}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":15,"events":[{"type":"rewound","direction":"take_back","number":6,"action":{"key":"check","arguments":{"track":"debt","again":false}},"sheets":[{"type":"drawn","track":"debt","name":"Anxiety","text":"There is no cause for concern at this time. We will write again the moment that there is.","effect":"anxiety"},{"type":"work_out","field":"stress","characters":[],"counting":[7],"taken_back":[]}],"off_roster":"some","credits_tracked":true,"players_back":[],"beyond_reach":[]},{"type":"stayed","number":7,"action":{"key":"check","arguments":{"track":"debt","again":false}},"how":"unchanged","figures":[{"thing":{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false},"field":"stress"},{"thing":{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":2,"min_stress":2,"credits":500,"vouchers":0,"away":false},"field":"stress"}]}],"imported":false}]}',8,7,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":15,"purse":0,"conditions":[{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":3,"min_stress":3,"credits":500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":3,"min_stress":3,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',1,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',9,1456074443980800055,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"undo","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":15,"events":[{"type":"rewound","direction":"undo","number":8,"action":{"key":"take_back","arguments":{"entry":6}},"sheets":[{"type":"drawn","track":"debt","name":"Anxiety","text":"There is no cause for concern at this time. We will write again the moment that there is.","effect":"anxiety"},{"type":"work_out","field":"stress","characters":[],"counting":[7],"taken_back":[]}],"had_taken_back":6,"action_taken_back":{"key":"check","arguments":{"track":"debt","again":false}},"off_roster":"some","credits_tracked":true,"beyond_reach":[]}],"imported":false}]}',8,NULL,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":15,"purse":0,"conditions":[{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":3,"min_stress":3,"credits":500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":3,"min_stress":3,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',10,1456074443980800059,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"payday","arguments":{"ways":"away","undecided":["6f25e2a25a921187"]}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[1,1],"sides":[10,10],"entered":2,"sharers":[],"debt":17,"outlaw":15,"events":[{"type":"decided","people":["6f25e2a25a921187"],"share":"away"},{"type":"paid","source":"payday","faces":[1,1],"total":2000},{"type":"split","total":2000,"each":1000,"characters":["Ada","Brann"],"others":0,"players":[],"into":"characters"},{"type":"spared","person":"6f25e2a25a921187","away":true},{"type":"changed","id":"4f65d4d9259f4329","subject":"Ada","field":"credits","before":500,"after":1500},{"type":"changed","id":"af19922ad9b8a714","subject":"Brann","field":"credits","before":500,"after":1500}],"imported":false}]}',10,7,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":15,"purse":0,"conditions":[{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":3,"min_stress":3,"credits":500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":3,"min_stress":3,"credits":500,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,'03983ca8ea7e9d49',0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',11,1456074443980800061,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"edit_character","arguments":{"target":{"id":"af19922ad9b8a714"},"claim":false,"away":true}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":15,"events":[{"type":"changed","id":"af19922ad9b8a714","subject":"Brann","field":"away","before":false,"after":true}],"imported":false}]}',11,10,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":15,"purse":0,"conditions":[{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":3,"min_stress":3,"credits":1500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":3,"min_stress":3,"credits":1500,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',1,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',12,1456074443980800065,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"spend_credits","arguments":{"claim":false,"from_sheets":true,"purse_untouched":false,"characters_untouched":false,"amount":4000,"crew_bill":false}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"sharers":[],"debt":17,"outlaw":15,"events":[{"type":"billed","amount":4000,"from_sheets":false,"parts":[{"type":"on_paper","character":"Ada","amount":-2500}],"from_purse":0,"penniless":[]},{"type":"changed","id":"4f65d4d9259f4329","subject":"Ada","field":"credits","before":1500,"after":0}],"imported":false}]}',12,11,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":15,"purse":0,"conditions":[{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":3,"min_stress":3,"credits":1500,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":3,"min_stress":3,"credits":1500,"vouchers":0,"away":true}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,'101fbcccded733e8',0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',13,1456074443980800067,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"take_back","arguments":{"entry":11}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":15,"events":[{"type":"rewound","direction":"take_back","number":11,"action":{"key":"edit_character","arguments":{"target":{"id":"af19922ad9b8a714"},"claim":false,"away":true}},"sheets":[{"type":"on_paper","character":"Ada","amount":-2000},{"type":"on_paper","character":"Brann","amount":500}],"off_roster":"some","credits_tracked":true,"players_back":[],"beyond_reach":[]},{"type":"changed","id":"af19922ad9b8a714","subject":"Brann","field":"credits","before":1500,"after":0},{"type":"changed","id":"af19922ad9b8a714","subject":"Brann","field":"away","before":true,"after":false},{"type":"rebilled","number":12,"before":4000,"after":4000}],"imported":false}]}',13,12,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":15,"purse":0,"conditions":[{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":3,"min_stress":3,"credits":0,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":3,"min_stress":3,"credits":1500,"vouchers":0,"away":true}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',14,1456074443980800074,'8133287637ebdcd9','{"format":5,"log":[{"action":{"key":"add_credits","arguments":{"target":{"id":"4f65d4d9259f4329"},"claim":false,"amount":250}},"by":"player","at":"2027-01-15T08:00:00Z","reason":"Sold the rifle","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":15,"events":[{"type":"changed","id":"4f65d4d9259f4329","subject":"Ada","field":"credits","before":0,"after":250}],"imported":false}]}',14,13,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":15,"purse":0,"conditions":[{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":3,"min_stress":3,"credits":0,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":3,"min_stress":3,"credits":0,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,'143503fe00000049:gain:4f65d4d9259f4329:',0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',15,1456074443980800076,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"check","arguments":{"track":"outlaw","again":false}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[11],"sides":[20],"entered":1,"debt":17,"outlaw":15,"events":[{"type":"checked","track":"outlaw","score":15,"faces":[11],"kept":11},{"type":"drawn","track":"outlaw","name":"Imprisonment","text":"Welcome to the port. We have a room ready, and you may keep it for years.","effect":"imprisonment"},{"type":"added","thing":{"shelf":"matters","id":"1759edc372ae2244","kind":"imprisonment","amount":0,"contractors":[],"gear":[]}}],"imported":false}]}',15,14,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":15,"purse":0,"conditions":[{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":3,"min_stress":3,"credits":250,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":3,"min_stress":3,"credits":0,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',16,1456074443980800078,'8133287637ebdcd9','{"format":5,"log":[{"action":{"key":"resist_arrest","arguments":{"target":{"id":"1759edc372ae2244"}}},"by":"player","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":16,"events":[{"type":"remarked","remark":"resisted"},{"type":"changed","field":"outlaw","before":15,"after":16},{"type":"removed","thing":{"shelf":"matters","id":"1759edc372ae2244","kind":"imprisonment","amount":0,"contractors":[],"gear":[]}}],"imported":false}]}',16,15,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":15,"purse":0,"conditions":[{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":3,"min_stress":3,"credits":250,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":3,"min_stress":3,"credits":0,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"1759edc372ae2244","kind":"imprisonment","amount":0,"contractors":[],"gear":[]}],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',17,1456074443980800080,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"captured","arguments":{"target":{"id":"1759edc372ae2244"},"leaves_stops_open":false}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":16,"events":[{"type":"remarked","remark":"captured_for_prison"},{"type":"added","thing":{"shelf":"matters","id":"1beb37117d41e602","kind":"custody","amount":0,"contractors":[],"sentence":"prison","gear":[]}}],"imported":false}]}',17,16,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":16,"purse":0,"conditions":[{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":3,"min_stress":3,"credits":250,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":3,"min_stress":3,"credits":0,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"resisted":{"id":"1759edc372ae2244","sentence":"prison"},"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',18,1456074443980800084,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"reduce_debt","arguments":{"amount":1}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":16,"outlaw":16,"events":[{"type":"changed","field":"debt","before":17,"after":16},{"type":"removed","thing":{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}}],"imported":false}]}',18,17,'{"format":5,"crew":{"name":"Tin Widow","debt":17,"outlaw":16,"purse":0,"conditions":[{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":3,"min_stress":3,"credits":250,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":3,"min_stress":3,"credits":0,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"1beb37117d41e602","kind":"custody","amount":0,"contractors":[],"sentence":"prison","gear":[]}],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',1,NULL,0);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',19,1456074443980800086,'7a024204f7c1bd87','{"format":5,"log":[{"action":{"key":"undo","arguments":{}},"by":"warden","at":"2027-01-15T08:00:00Z","dice":[],"sides":[],"entered":0,"debt":17,"outlaw":16,"events":[{"type":"rewound","direction":"undo","number":18,"action":{"key":"reduce_debt","arguments":{"amount":1}},"sheets":[],"off_roster":"some","credits_tracked":true,"beyond_reach":[]},{"type":"changed","field":"debt","before":16,"after":17},{"type":"added","thing":{"shelf":"conditions","id":"42af9fc385776e9a","kind":"lockdown"}}],"imported":false}]}',18,NULL,'{"format":5,"crew":{"name":"Tin Widow","debt":16,"outlaw":16,"purse":0,"conditions":[],"characters":[{"shelf":"characters","id":"4f65d4d9259f4329","name":"Ada","stress":3,"min_stress":3,"credits":250,"vouchers":0,"away":false},{"shelf":"characters","id":"af19922ad9b8a714","name":"Brann","stress":3,"min_stress":3,"credits":0,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[{"shelf":"matters","id":"1beb37117d41e602","kind":"custody","amount":0,"contractors":[],"sentence":"prison","gear":[]}],"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true,"pings":false},"table_edits":[],"used_suggestions":[]}}',0,NULL,0);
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
CREATE TABLE messages (
	message_id BIGINT NOT NULL, 
	crew_id TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	console BOOLEAN NOT NULL, 
	controls TEXT NOT NULL, 
	CONSTRAINT pk_messages PRIMARY KEY (message_id), 
	CONSTRAINT fk_messages_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE
);
INSERT INTO "messages" VALUES(1456074443980800081,'6baa9455e3e70682',1456074443980800031,0,'[["free:6baa9455e3e70682:1beb37117d41e602", "Free (Warden)", 2], ["console:6baa9455e3e70682", "Console", 2]]');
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
INSERT INTO "offers" VALUES('71eacd0549a3e80e','6baa9455e3e70682','7a024204f7c1bd87',17,1800604800.0,'{"format": 5, "action": "spend_credits", "arguments": {"target": null, "claim": false, "ways": null, "undecided": null, "from_sheets": true, "purse_untouched": false, "characters_untouched": false, "amount": 9000, "crew_bill": false}, "label": "Paid from sheets", "expected": [], "reason": null, "entered": [], "replayed": []}','8c25166a1ff39849');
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
