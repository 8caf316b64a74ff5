#!/bin/bash
# The page of `warpshop show --html`, in a real browser.
# shellcheck source=tests/lib/test.sh
source "$KIT/tests/lib/test.sh"

# browse PAGE SCRIPT: runs the script in the page. $output gets what it gave to note().
browse() {
    need_tool chromium
    {
        cat "$1"
        cat <<'END'
        <pre id="notes"></pre><script>
            const note = text => document.getElementById("notes").append(`\n${text}\n`);
            const drawn = () => [...document.querySelectorAll("#picture > *")].map(row => row.textContent).join("\n");
            const choose = (id, value) => {
                const select = document.getElementById(id);
                select.value = value;
                select.dispatchEvent(new Event("change"));
            };
            const click = text => [...document.querySelectorAll("#source button")].find(line => line.textContent.includes(text)).click();
END
        echo "$2</script>"
    } >tried.html
    output=$(HOME=$PWD timeout 60 chromium --headless --no-sandbox --disable-background-networking --window-size=1280,800 --dump-dom "file://$PWD/tried.html" 2>/dev/null |
        sed -n '/<pre id="notes">/,/<\/pre>/p')
    echo "$output"
}

test_choosing_a_line_a_warp_or_a_step_redraws_it() {
    warpshop show 8 --file "$KIT/solutions/08-transpose/2_shared_tile.cu" --html page.html
    browse page.html '
        note("tip: " + document.querySelectorAll("#picture span[title]")[33].title);
        click("= tile[x][y]");
        choose("warp", 3);
        note("A " + drawn().replaceAll("\n", "\nA "));
        choose("step", 0);
        note("B " + drawn());
        choose("line", -1);
        note("C " + drawn().replaceAll("\n", "\nC "));
        const wide = [...document.querySelectorAll("section")].filter(part => part.scrollWidth > part.clientWidth);
        note("cut off: " + wide.length);'
    expect_line '^tip: out\[0\]\[33\]: thread \(1, 0\) of block \(0, 1\)$'
    expect_line '^A   turn 32 \. \. \. v( \.){28}$'
    expect_line '^B These threads make no access there\.$'
    expect_line "^C What warp 3 of block .0, 0. uses of 'in' in step 0$"
    expect_line '^C   3 0123456789abcdefghijklmnopqrstuv\.{16}$'
    expect_line '^cut off: 0$'
}

test_the_source_stays_text_and_the_page_needs_no_other_file() {
    cp "$KIT/tests/show/data/patterns.cu" '<i>it&s.cu'
    warpshop show '<i>it&s.cu' --html page.html -- strides
    ! grep -E 'https?:|src=|href=|@import|url\(' page.html || fail "the page names another file"
    browse page.html '
        click("bold");
        note(drawn());
        note("markup: " + document.querySelectorAll("section :is(b, i, script)").length);'
    expect_line '^&lt;i&gt;it&amp;s.cu:13: warp 0 of block 0 loads from tile$'
    expect_line '^markup: 0$'
}

run_tests
