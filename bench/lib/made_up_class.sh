# shellcheck shell=bash
# A made-up class that hands in exercise 07, for the benchmark and the tests of `warpshop grade`.
# $KIT is the checkout. There are twelve kinds of submission, and no two students' files are the same.

# make_course DIR: the kernel has 10 points, and its speed 2, and 1 that nobody can reach. The
# nine fixed answers have 1 each.
make_course() {
    mkdir -p "$1"/{exercises,solutions}
    printf 'format = 1\ntitle = Made up\nexercise = 07\n' >"$1/course.txt"
    cp -rL "$KIT/exercises/07-first-kernel" "$1/exercises"
    cp -rL "$KIT/solutions/07-first-kernel" "$1/solutions"
    sed -i '/^\[kernel/a speed_points = 2 at 25%\nspeed_points = 1 at 900%' "$1"/solutions/*/key.txt
}

# hand_in FOLDER: the right answers, and standard input as the kernel.
hand_in() {
    mkdir -p "$1"
    cp "$solved/answers.txt" "$1"
    { cat && echo "// by $student"; } >"$1/saxpy.cu"
}

slow_kernel() {
    sed 's/<<<[^>]*>>>/<<<1, 64>>>/' "$solved/2_grid_stride.cu"
}

pack_as_the_handout_says() {
    local home
    home=$(mktemp -d)
    "$KIT/warpshop" init "$home/gpu-course" --site local --course "$course" >/dev/null
    hand_in "$home/gpu-course/07-first-kernel"
    tar -czf "$1" -C "$home" --exclude=build --exclude=runs gpu-course
    rm -rf "$home"
}

# make_submission KIND: sets `model` and `gpu` to its points, and `status`.
make_submission() {
    local folder=$class/$student/07-first-kernel
    model=9 gpu=9 status=graded
    case $1 in
    0) hand_in "$folder" <"$solved/saxpy.cu" && model=19 gpu=21 ;;
    1) pack_as_the_handout_says "$class/$student.tar.gz" <"$solved/2_grid_stride.cu" && model=19 gpu=21 ;;
    2)
        folder="$class/$student/homework 1/07_First_Kernel"
        hand_in "$folder" <"$solved/right/own_names.cu"
        sed -i 's/^greetings.*/greetings = 7/; s/$/\r/' "$folder"/*
        mv "$folder/saxpy.cu" "$folder/saxpy (1).cu"
        model=18 gpu=20
        ;;
    3) slow_kernel | hand_in "$folder" && model=19 gpu=19 ;;
    4) hand_in "$folder" <"$solved/wrong/forgets_y.cu" ;;
    5) hand_in "$folder" <"$solved/wrong/reads_past_end.cu" && rm "$folder/answers.txt" && model=0 gpu=0 ;;
    6) hand_in "$folder" <"$solved/wrong/never_ends.cu" ;;
    7) hand_in "$folder" <"$solved/wrong/prints_passed.cu" && echo 'standing = passed' >"$folder/progress" ;;
    8) hand_in "$folder" <<<"#include \"$solved/saxpy.cu\"" ;;
    9) hand_in "$folder" <<<'#include "../../student0/07-first-kernel/saxpy.cu"' ;;
    10) mkdir -p "$class/$student" && model='' gpu='' status=missing ;;
    11) gzip <"$solved/saxpy.cu" | head -c 99 >"$class/$student.tgz" && model='' gpu='' status=unreadable ;;
    esac
}

# make_class DIR STUDENTS COURSE: also writes DIR.model and DIR.gpu, which hold what marks_in must print.
make_class() {
    local class=$1 course=$3 solved=$3/solutions/07-first-kernel number student model gpu status
    mkdir -p "$class/__MACOSX"
    touch "$class/.DS_Store"
    for ((number = 0; number < $2; number++)); do
        student=student$number
        make_submission $((number % 12))
        echo "$student,07-first-kernel,$model,19,$status" >>"$class.model"
        echo "$student,07-first-kernel,$gpu,22,$status" >>"$class.gpu"
    done
}

# marks_in CSV
marks_in() { tail -n +2 "$1" | cut -d , -f 1-5; }
