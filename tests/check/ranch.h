// A small level for tests to furnish, and pieces of script for it.
#pragma once

// Two rooms, with the Door between them at 5,2. The player starts on the left.
#define RANCH(others, objects)                                                                     \
    "{" others "`End Game Dictionary`: {`WIN`: `Won.`}, "                                          \
    "`Classes`: {`Man`: {`Is`: [`Character`]}, `Prop`: {`Solid`: true}, `Coin`: {}},"              \
    "`Starting Position`: `Ranch`, `Levels`: {`Ranch`: {"                                          \
    "`Map`: [`###########`, `#....#....#`, `#.........#`, `#....#....#`, `###########`],"          \
    "`Areas`: {`Exit`: [9, 1, 1, 3], `Porch`: [6, 1, 1, 3], `Corner`: [1, 3, 1, 1]},"              \
    "`Script`: `main.blox`, `Objects`: [{`Class`: `Player`, `At`: [1, 1]},"                        \
    "{`Name`: `Door`, `Class`: `Prop`, `At`: [5, 2]}" objects "]}}}"

#define THING(name, x, y) ", {`Name`: `" name "`, `Class`: `Prop`, `At`: [" #x ", " #y "]}"
#define MAN(name, x, y) ", {`Name`: `" name "`, `Class`: `Man`, `At`: [" #x ", " #y "]}"
#define COIN(x, y) ", {`Class`: `Coin`, `At`: [" #x ", " #y "]}"
#define CRATE ", {`Name`: `Crate`, `Class`: `Coin`, `At`: [2, 3], `Variables`: {`pushable`: 1}}"

#define OPEN "[set solid of Door to 0]\n"
#define LEAVE "[on enter @Exit] [result `~~~WIN`]\n"
#define LOCK "[on use Door] [require has(Key)] [result `~/Key`]" OPEN LEAVE
#define GIVE "[result `~Key`]\n"
#define NEEDS_KEY "[on use Door] [require has(Key)] [result `~~~WIN`]\n"
