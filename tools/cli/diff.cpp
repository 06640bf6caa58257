// `highvane diff`: two pictures, by the rules that the presets promise.
#include "cli/commands.h"

#include "cli/output.h"
#include "reports/differences.h"
#include "reports/pictures.h"

#include <fmt/format.h>

namespace highvane::tools {

ExitStatus run(const DiffCommand& command) {
    OutputCheck check;
    for (const std::filesystem::path name : {command.before, command.after}) check.input(name);
    check.json(command.json);
    check.files({command.picture});
    const Image before = load_picture(command.before);
    const Image after = load_picture(command.after);
    const Difference difference = compare(before, after);
    if (before.size != after.size) {
        warn(fmt::format("the sizes differ: {}x{} and {}x{}", before.size.width, before.size.height, after.size.width,
                         after.size.height));
    } else if (command.picture) {
        save_png(difference_picture(before, after), *command.picture);
    }

    Table table{{{"verdict", "verdict"}}, {{words(name_of(difference.likeness()))}}};
    add_difference_columns(table);
    add_difference_cells(table, difference);
    publish(command.json, text_of(table.json().front()), table.text());
    return difference.likeness() <= (command.same ? Likeness::same : Likeness::alike) ? ExitStatus::done
                                                                                      : ExitStatus::check_failed;
}

}  // namespace highvane::tools
