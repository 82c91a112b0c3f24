-- Layout for the PDF: no plotting code, and hints and solutions moved to their appendix.
local join = require("join")
local parse = require("exercise")

local function typst(template, ...)
  return pandoc.RawBlock("typst", template:format(...))
end

local function keep_with_next(block)
  return { typst("#block(sticky: true)["), block, typst("]") }
end

local hints, solutions = pandoc.Blocks({}), pandoc.Blocks({})

local function add_entry(list, exercise, blocks)
  local entry = pandoc.Blocks(blocks):clone()
  local lead = pandoc.read("**@exr-" .. exercise.name .. ":**").blocks[1].content
  if entry[1].t == "Para" then
    entry[1].content = join(lead, { pandoc.Space() }, entry[1].content)
  else
    entry = join(keep_with_next(pandoc.Para(lead)), entry)
  end
  list:extend(entry)
end

local function exercise_block(div, exercise)
  div.content, div.attributes = exercise.question, {}
  if exercise.type == "choice" then
    local items = exercise.options:map(function(option) return pandoc.Plain(option.text) end)
    div.content:insert(pandoc.OrderedList(items, pandoc.ListAttributes(1, "LowerAlpha", "TwoParens")))
  elseif exercise.type == "code" then
    div.content:insert(exercise.starter)
  end
  add_entry(hints, exercise, exercise.hint)
  add_entry(solutions, exercise, exercise.worked)
  return { typst('#eyebrow("%s")', exercise.grade), div }
end

return {
  {
    CodeBlock = function(code)
      if (code.attributes["code-summary"] or ""):match("^Imports") then return { typst('#eyebrow("Imports")'), code } end
      if code.attributes["code-fold"] == "true" then return {} end
    end,
    -- Typst spaces these badly: hand-sized brackets, named functions, a sign that opens a line.
    Math = function(math)
      math.text = math.text
        :gsub("\\[bB]igg?([lr]?)%f[%A]", { l = "\\left", r = "\\right", [""] = "" })
        :gsub("\\operatorname(%b{})%(", "\\,\\mathrm%1(")
        :gsub("\\;", "\\,")
        :gsub("(&%s*\\q?quad%s*[+-])", "%1\\,")
        :gsub("(&%s*[+-])", "%1\\,")
      return math
    end,
    -- A bold line of its own introduces what follows, and stays on its page.
    Para = function(para)
      if #para.content == 1 and para.content[1].t == "Strong" then
        return keep_with_next(para)
      end
    end,
    Header = function(header)
      local level = header.attributes.level
      if level then return { typst('#next-eyebrow.update("%s")', level), header } end
    end,
    Div = function(div)
      local exercise = parse(div)
      if exercise then return exercise_block(div, exercise) end
      if div.classes:includes("objectives") then
        return join({ typst('#objectives("%s")[', div.attributes.minutes) }, div.content, { typst("]") })
      end
    end,
  },
  {
    Div = function(div)
      return ({ ["all-hints"] = hints, ["all-solutions"] = solutions })[div.identifier]
    end,
  },
}
