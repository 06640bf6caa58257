// `gate`, `corpus`, `diff` and `sweep`, and the sharing of their work between processes.
#include "tools/checks/yard.h"

namespace highvane {
namespace {

class Checks : public Yard {
protected:
    Checks() {
        write("budgets.json", budgets.dump());
        write("corpus.json", corpus.dump());
    }

    void repaint() { write_square("tile", 2, painted({0.1, 0.1, 0.8, 1})); }

    json budgets = json::parse(R"({"highvane_budgets": 1, "note": "kept", "defaults": {"size": [64, 48]},
        "scenes": {"yard": {"input": "yard.world.json", "camera": "front"}}})");
    json corpus = json::parse(R"({"highvane_corpus": 1, "defaults": {"size": [64, 48]}, "scenes": {
        "yard": {"input": "yard.world.json", "time": 0.1, "settings": {"msaa": 4}},
        "pair": {"input": "pair.world.json", "size": [32, 32]}, "bare": {"input": "triangle.gltf"}}})");
};

TEST_F(Checks, GateFailsWithoutBatchingAndOnAnEmptyScene) {
    EXPECT_THAT(json_of("gate budgets.json", 1)["scenes"][0]["message"], HasSubstr("no budget"));
    output_of("gate budgets.json --update");
    EXPECT_EQ(json::parse(contents("budgets.json"))["note"], "kept");
    const std::string table = contents("budgets.json");
    const auto verdict = [&](const std::string& options, int status, const char* figure) {
        return row(json_of("gate budgets.json --junit junit.xml " + options, status)["figures"], "figure",
                   figure)["verdict"];
    };
    EXPECT_EQ(verdict("--validate", 0, "frame_ms"), "not gated");
    EXPECT_THAT(contents("junit.xml"), HasSubstr(R"(tests="1" failures="0" errors="0")"));
    EXPECT_EQ(verdict("--set instancing=off", 1, "indirect_commands"), "too many");
    EXPECT_EQ(verdict("--set instancing=off --set gpu_culling=off", 1, "draw_calls"), "too many");
    EXPECT_EQ(verdict("--size 1024x768", 1, "device_memory_mib"), "too many");

    world.erase("instances");
    write_world();
    EXPECT_EQ(verdict("", 1, "triangles"), "too few");
    EXPECT_THAT(contents("junit.xml"), HasSubstr(R"(<failure message="too few)"));
    EXPECT_EQ(contents("budgets.json"), table);
}

TEST_F(Checks, GateGoesOnPastABadSceneAndKeepsItsBudget) {
    budgets["scenes"]["absent"] = {{"input", "absent.glb"}, {"budget", {{"triangles", {1, 2}}}}};
    write("budgets.json", budgets.dump());
    const json scenes = json_of("gate budgets.json --update", 2)["scenes"];
    EXPECT_THAT(row(scenes, "name", "absent")["message"], HasSubstr("absent.glb"));
    EXPECT_EQ(row(scenes, "name", "yard")["passed"], true);
    EXPECT_EQ(json::parse(contents("budgets.json"))["scenes"]["absent"], budgets["scenes"]["absent"]);
    output_of("gate budgets.json --only yard");
}

TEST_F(Checks, AMalformedTableNamesThePlaceAndStaysAsItIs) {
    const auto scene = [](const std::string& members) {
        return R"({"highvane_budgets": 1, "scenes": {"a": {"input": "x.glb", )" + members + "}}}";
    };
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "line 1"},
             {"{\n<<<<<<< HEAD", "line 2"},
             {std::string(100, '['), "nest deeper"},
             {"[]", "expected an object"},
             {corpus.dump(), R"(it lacks "highvane_budgets")"},
             {R"({"highvane_budgets": 2})", "highvane_budgets: this program reads version 1"},
             {R"({"highvane_budgets": 1, "scenes": {}})", "scenes: there is none"},
             {R"({"highvane_budgets": 1, "scenes": {"../a": {}}})", "scenes.../a: a scene's name"},
             {R"({"highvane_budgets": 1, "scenes": {"a": {}}})", "scenes.a.input: is missing"},
             {scene(R"("input": "y.glb")"), "scenes.a.input: is given twice"},
             {scene(R"("camra": "b")"), R"(scenes.a: unknown key "camra")"},
             {scene(R"("size": [0, 9])"), "scenes.a.size[0]: expected a number from 1"},
             {scene(R"("time": 1e999)"), "number overflow"},
             {scene(R"("preset": 1)"), "scenes.a.preset: expected text"},
             {scene(R"("settings": {"msaa": 3})"), "scenes.a.settings.msaa: "},
             {scene(R"("budget": {"triangles": [9, 1]})"), "scenes.a.budget.triangles: the least comes first"},
             {scene(R"("budget": {"frame_ms": 16})"), R"(scenes.a.budget: unknown key "frame_ms")"}}) {
        write("bad.json", text);
        expect_failure(2, "gate bad.json --update", cause);
        EXPECT_EQ(contents("bad.json"), text);
    }
    expect_failure(2, "gate budgets.json --json budgets.json", "already");
    expect_failure(2, "gate budgets.json --only yrd", "there are yard");
    expect_failure(2, "gate budgets.json --update --set lod=off", "as the table has them");
    expect_failure(3, "gate budgets.json --update", "Vulkan");
    EXPECT_EQ(contents("budgets.json"), budgets.dump());
}

TEST_F(Checks, CorpusFailsOnAChangedMaterialUntilThatIsApproved) {
    EXPECT_EQ(json_of("corpus corpus.json -o first --validate", 1)["scenes"][0]["verdict"], "new");
    EXPECT_FALSE(fs::exists(path("corpus.approved")));
    output_of("corpus corpus.json --approve");
    const json second = json_of("corpus corpus.json -o second")["scenes"];
    for (const json& scene : second) EXPECT_EQ(scene["verdict"], "identical");
    EXPECT_EQ(files_in("first/pictures"), files_in("second/pictures"));

    repaint();
    const auto approved = files_in("corpus.approved");
    const json scenes = json_of("corpus corpus.json --junit junit.xml", 1)["scenes"];
    EXPECT_EQ(row(scenes, "name", "yard")["verdict"], "different");
    EXPECT_EQ(row(scenes, "name", "pair")["passed"], true);
    EXPECT_THAT(contents("junit.xml"), HasSubstr(R"(tests="3" failures="1")"));
    EXPECT_THAT(contents("corpus-results/index.html"),
                testing::AllOf(HasSubstr("Before"), HasSubstr("After: different"), HasSubstr("Difference")));
    EXPECT_EQ(files_in("corpus.approved"), approved);

    output_of("corpus corpus.json --approve --note 'Blue tiles'");
    output_of("corpus corpus.json --only yard");
    const json ledger = json::parse(contents("corpus.approved/ledger.json"))["scenes"];
    EXPECT_EQ(ledger["pair"].size(), 1U);
    EXPECT_EQ(ledger["yard"][0]["verdict"], "new");
    EXPECT_EQ(ledger["yard"][1]["verdict"], "different");
    EXPECT_EQ(ledger["yard"][1]["note"], "Blue tiles");
    EXPECT_EQ(files_in("corpus.approved").size(), approved.size());
}

TEST_F(Checks, ALedgerSurvivesARunThatDiesWhileWritingIt) {
    output_of("corpus corpus.json --approve --only yard");
    const std::string ledger = contents("corpus.approved/ledger.json");
    repaint();
    EXPECT_EQ(run("corpus corpus.json --shard 1/1 --only yard").status, 1);
    // The limit on a file's size lets the pictures through, and kills the program in the midst of the long note.
    const Outcome outcome = run("corpus corpus.json --approve --merge 1 --only yard --note " + std::string(60'000, 'x'),
                                "prlimit --fsize=50000 --core=0");
    EXPECT_GT(outcome.status, 128);
    EXPECT_EQ(files_in("corpus.approved").size(), 4U) << "the ledger, half of another, and two pictures";
    EXPECT_EQ(contents("corpus.approved/ledger.json"), ledger);
    EXPECT_EQ(json_of("corpus corpus.json --only yard", 1)["scenes"][0]["verdict"], "different");
}

TEST_F(Checks, CorpusRefusesAMalformedLedgerAndASwappedPicture) {
    output_of("corpus corpus.json --approve --only pair");
    json ledger = json::parse(contents("corpus.approved/ledger.json"));
    json& checksum = ledger["scenes"]["pair"][0]["checksum"];
    save_png({.size = {1, 1}, .bytes = {0, 0, 0, 255}},
             path("corpus.approved/pair." + checksum.get<std::string>() + ".png"));
    EXPECT_THAT(json_of("corpus corpus.json --only pair", 2)["scenes"][0]["message"],
                HasSubstr("changed since it was approved"));

    checksum = "../../wall";
    write("corpus.approved/ledger.json", ledger.dump());
    expect_failure(2, "corpus corpus.json --approve", "ledger.json: scenes.pair[0].checksum: expected 16");
    EXPECT_EQ(contents("corpus.approved/ledger.json"), ledger.dump());
}

TEST_F(Checks, DiffFailsUnlessThePicturesAreAlike) {
    Image picture{.size = {16, 16}, .bytes = std::vector<std::uint8_t>(1024, 255)};
    save_png(picture, path("a.png"));
    picture.bytes[0] = 0;
    save_png(picture, path("b.png"));
    std::fill_n(picture.bytes.begin(), 512, 0);
    save_png(picture, path("c.png"));
    EXPECT_EQ(json_of("diff a.png a.png --same", 0, no_driver)["verdict"], "same");
    EXPECT_EQ(json_of("diff a.png b.png -o d.png")["verdict"], "alike");
    EXPECT_THAT(pixel("d.png", 0, 0), testing::ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(pixel("d.png", 1, 0), testing::ElementsAre(85, 85, 85, 255));
    EXPECT_EQ(json_of("diff a.png b.png --same", 1)["verdict"], "alike");
    EXPECT_EQ(json_of("diff a.png c.png", 1)["changed_blocks"], 0.5);
    expect_failure(2, "diff a.png wall.gltf", "wall.gltf");
    expect_failure(2, "diff a.png b.png -o b.png", "already");
}

TEST_F(Checks, SweepGoesOnPastBadFiles) {
    write("models/a <b>.GLTF", triangle_gltf);
    write("models/cut.glb", "glTF");
    write("models/deep/er/z.gltf", triangle_gltf);
    write("models/nothing.world.json", R"({"highvane": 1})");
    write("models/notes.json", "{");
    fs::create_directory_symlink(path("models"), path("models/loop"));
    const json files = json_of("sweep models --size 32x24", 1)["files"];
    std::vector<std::string> statuses;
    for (const json& file : files) statuses.push_back(file["status"]);
    EXPECT_THAT(statuses, testing::ElementsAre("drawn", "refused", "drawn", "empty"));
    EXPECT_THAT(files[1]["messages"][0], HasSubstr("cut.glb"));
    EXPECT_THAT(contents("sweep-results/index.html"), Not(HasSubstr("<b>")));
    EXPECT_EQ(pixel("sweep-results/sheet-1.png", 4 + 2 * 36 + 16, 4 + 12),
              pixel("sweep-results/pictures/deep/er/z.gltf.png", 16, 12));
    expect_failure(2, "sweep out", "holds no");
    expect_failure(2, "sweep absent", "cannot be listed");
    expect_failure(3, "sweep models", "Vulkan");
}

TEST_F(Checks, ShardsGiveTheSameFilesAsOneRun) {
    output_of("corpus corpus.json --approve");
    repaint();
    write("broken.gltf", "{");
    for (const std::string job : {"corpus corpus.json", "sweep . --size 32x24 --no-validate"}) {
        SCOPED_TRACE(job);
        const Outcome whole = run(job + " -o whole");
        EXPECT_EQ(whole.status, 1);
        run(job + " -o shared --shard 2/2");
        expect_failure(2, job + " -o shared --merge 2", "shard 1/2 has not finished");
        run(job + " -o shared --shard 1/2");
        expect_failure(2, job + " -o shared --merge 2 --set lod=off", "other scenes or options");
        const Outcome merged = run(job + " -o shared --merge 2", no_driver);
        EXPECT_EQ(merged.status, whole.status);
        EXPECT_EQ(merged.out, whole.out);
        EXPECT_TRUE(files_in("shared") == files_in("whole"));
    }
}

TEST_F(Checks, ShardsOfFramesGiveTheSameFilesAsOneRun) {
    world["sun"] = {{"direction", {0.2, -0.3, -1}}, {"intensity", 1}, {"shadows", true}};
    write_world();
    for (const char* folder : {"whole", "shared"}) fs::create_directory(path(folder));
    const std::string job = "render yard.world.json --size 64x48 --frames 4 ";
    output_of(job + "-o whole/%d.png");
    output_of(job + "-o shared/%d.png --shard 2/3");
    EXPECT_THAT(files_in("shared"), testing::ElementsAre(testing::Key("1.png")));
    for (const char* shard : {"1/3", "3/3", "9/9"}) output_of(job + "-o shared/%d.png --shard " + shard);
    EXPECT_TRUE(files_in("shared") == files_in("whole"));
    for (const char* shard : {"0/3", "4/3", "2"}) expect_failure(2, job + "-o out/%d.png --shard " + shard, "K/N");
}

}  // namespace
}  // namespace highvane
